// The store's selection, as a chart shows it and as its commands mean it.
import { track, type Done, type Options } from "../operations";
import { equal, store } from "../store";
import type { Address } from "../types";
import { itemAt, type Item } from "./items";
import type { Chart } from "./scene/chart";
import type { Figure } from "./scene/types";

type Tracked = () => Address | undefined;

export class Selection {
  /** Whether the pointer is setting it, so that the chart has no need to pan to it. */
  pointing = false;
  /** Stands for what an operation that is under way will select. */
  private coming: { parts?: Tracked[] } | undefined;

  constructor(private readonly chart: Chart) {}

  get awaited(): boolean {
    return this.coming !== undefined;
  }

  /** In the order in which they were picked. */
  get items(): Item[] {
    return store.selection.flatMap((address) => itemAt(this.chart.scene, address) ?? []);
  }

  get figures(): Figure[] {
    return this.items.flatMap(({ figure }) => figure ?? []);
  }

  /** The selected item, if there is just one. */
  get only(): Item | undefined {
    return store.selection.length === 1 ? this.items.at(0) : undefined;
  }

  has(address: Address): boolean {
    return store.selection.some((other) => equal(other, address));
  }

  set(addresses: Address[]): void {
    this.coming = undefined;
    store.selection = addresses;
  }

  /** Selects with the pointer. When `adding`, it puts them in the selection, or takes a single one out. */
  point(addresses: Address[], adding = false): void {
    const others = store.selection.filter((other) => !addresses.some((address) => equal(other, address)));
    this.pointing = true;
    this.set(!adding ? addresses : addresses.length === 1 && this.has(addresses[0]) ? others : [...others, ...addresses]);
    this.pointing = false;
  }

  /** The parts that a command is meant for, when its turn comes. After a paste, those are the copies, even before they show. */
  meant(): () => Address[] {
    const [coming, now] = [this.coming, store.selection.map(track)];
    return () => (coming ? (coming.parts ?? []) : now).map((part) => part()).filter((address) => address !== undefined);
  }

  /** The options by which an operation selects its result, unless something else is picked before that comes. */
  afterwards(wanted: (done: Done) => (Address | undefined)[]): Options {
    const mine: { parts?: Tracked[] } = (this.coming = {});
    let parts: Address[] = [];
    return {
      select: (done) => {
        parts = wanted(done).filter((address) => address !== undefined);
        return this.coming || mine.parts ? parts : store.selection.map(done.follow);
      },
      around: (apply) => {
        apply();
        mine.parts = parts.map(track);
      },
      ended: () => {
        mine.parts ??= [];
        if (this.coming === mine) this.coming = undefined;
      },
    };
  }
}
