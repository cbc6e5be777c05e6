import "./theme.css";
import "./layout.css";
import { inspector } from "./inspector/index";
import { variablesPanel } from "./variables/index";
import { textPanel } from "./text/index";
import { gameModel } from "./model/index";
import { suggestions } from "./suggest/index";
import { findings } from "./findings/index";
import { conflicts } from "./conflicts/index";
import { tryIt } from "./try/index";
import { generate } from "./generate/index";
import { ApiError, messageOf } from "./api";
import { toast } from "./app";
import { layOut } from "./layout";
import { start } from "./start";

// A failed call that its caller has nothing to add to is shown as it is.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError) event.preventDefault();
  toast(messageOf(event.reason), "error");
});

layOut({ page: [textPanel, gameModel, generate], details: [inspector, variablesPanel], side: [suggestions], bottom: [findings, tryIt, conflicts] });
// A panel that was shown before the repository and its drafts had loaded would choose without them.
const tabLists = document.querySelectorAll<HTMLElement>("[role=tablist]");
tabLists.forEach((list) => (list.inert = true));
void start().finally(() => {
  tabLists.forEach((list) => (list.inert = false));
  document.body.dataset.ready = "";
});
