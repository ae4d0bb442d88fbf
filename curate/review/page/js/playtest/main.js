// The page that export writes for testers. It is one file, and fetches nothing.

import { fill, part } from "../ui/dom.js";
import { dispatchKey } from "../ui/keys.js";
import { homeScreen } from "./home.js";
import { LevelScreen } from "./level.js";
import { pack } from "./pack.js";
import { tester } from "./record.js";
import { closeSheets } from "./sheet.js";
import { storageEvents } from "./storage.js";

let life = new AbortController();

function show() {
  life.abort();
  life = new AbortController();
  closeSheets();
  const index = Number(location.hash.slice(1)) - 1;
  const screen = pack.levels[index]
    ? new LevelScreen(index, life.signal).element
    : homeScreen(location.hash === "#done");
  fill(part("screen"), screen);
  scrollTo(0, 0);
}

storageEvents.addEventListener("refused", () => (part("forgetful").hidden = false));
tester(); // which finds out at once whether anything can be kept
addEventListener("keydown", dispatchKey);
addEventListener("hashchange", show);
show();
