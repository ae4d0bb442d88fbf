import { showBanners } from "./app/banners.js";
import { drawMasthead } from "./app/masthead.js";
import { route } from "./app/router.js";
import { failures, isSaving } from "./app/saves.js";
import { watchFile } from "./app/state.js";
import { hasUnsavedWork } from "./level/unsaved.js";
import { acceptResults } from "./report/intake.js";
import { dispatchKey } from "./ui/keys.js";
import { VIEWS } from "./views.js";

drawMasthead(VIEWS);
showBanners();
watchFile();
acceptResults();
addEventListener("keydown", dispatchKey);
addEventListener("beforeunload", (event) => {
  if (isSaving() || failures.length > 0 || hasUnsavedWork()) event.preventDefault();
});

route(([first, ...rest], query, signal) => {
  const view = VIEWS.find(({ path }) => path === first) ?? VIEWS[0];
  return view.open(signal, rest, query);
});
