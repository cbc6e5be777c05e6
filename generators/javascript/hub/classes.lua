-- The part of boceto_link.mjs that pairs classes with their twins, and moves agents between them.
return [==[
// ---- Classes. A version is a plain class's `$linking`, which its twin comes to share. ----

function need(holds, refusal = "the command is malformed, or names what the behaviour lacks") {
  if (!holds) throw new Error(refusal);
  return holds;
}

const versionOf = (agent) => agent.constructor.$linking;
const kindOf = (agent) => versionOf(agent).kinds[agent._linkVariant ?? 0];
let imports = 0;

/** A query that was never used makes the file be read again. */
async function readClass(version, suffix) {
  const url = `${version.url.replace(/\.mjs(\?.*)?$/, suffix)}.mjs?${++imports}`;
  return (await import(url))[version.name + suffix];
}

/** Joins a version with its twin, if they are alike. Both run the same bodies, which may keep data. */
async function pair(version) {
  const twin = await readClass(version, "Linked");
  if (twin.$linking.kinds.map((kind) => kind.stamp).join() !== version.kinds.map((kind) => kind.stamp).join()) return null;
  for (const name of version.bodies) delete twin.prototype[name];
  Object.setPrototypeOf(twin.prototype, version.plain.prototype);
  twin.$linking = version;
  return Object.assign(version, { twin, probe: new twin() });
}

/** Reads both files again. Agents are still instances of the game's class, and ignore an event that is no longer used. */
async function renew(old) {
  const [{ prototype, $linking: version }, first] = [await readClass(old, ""), old.first ?? old];
  for (const name of old.senders) prototype[name] ??= () => false;
  version.senders = [...new Set([...version.senders, ...old.senders])];
  Object.setPrototypeOf(prototype, (version.first = first).plain.prototype);
  return need(await pair(version), `${version.name} and its twin differ (generate them again)`);
}

/** The state of a new agent of the same kind. */
function firstState(agent) {
  const kind = kindOf(agent);
  if (!kind.state) {
    const other = new (versionOf(agent).plain)();
    if (kind.become) other[kind.become]();
    kind.state = other.state;
  }
  return kind.state;
}

/** Gives an agent another class. It and its state stay the same objects. A constant keeps the value that the game
 * gave it, unless its file has changed it too. */
function move(agent, Class) {
  const [was, now, { state }, fresh] = [versionOf(agent), Class.$linking, agent, new Class(agent.game)];
  need(fresh.load(agent.save()), "the agent's state does not fit the code");
  fresh._linkVariant = Math.max(0, now.kinds.findIndex((kind) => kind.name === kindOf(agent).name));
  const [before, after] = [agent, fresh].map(firstState);
  for (const [i, name] of now.constants.entries()) {
    const isKept = before[name] === after[name] && (was === now || now.probe.linkObey([TUNE, i + 1, +state[name]]));
    fresh.state[name] = (isKept ? state : after)[name];
  }
  for (const name of Object.keys({ ...before, ...was.probe?.state })) if (!(name in fresh.state)) delete state[name];
  for (const name of Object.keys(was.probe ?? {})) if (!(name in fresh) && name in agent) agent[name] = null;
  Object.setPrototypeOf(Object.assign(agent, fresh, { state: Object.assign(state, fresh.state) }), Class.prototype);
}

]==]
