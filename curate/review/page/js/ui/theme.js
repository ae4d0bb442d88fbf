// The page follows the system's light or dark, unless it is switched.

const { style } = document.documentElement;

export function restoreTheme() {
  style.colorScheme = storage()?.getItem("theme") ?? "";
}

export function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === other ? "" : other;
  storage()?.setItem("theme", style.colorScheme);
}

/** A browser that blocks cookies throws at the mere mention. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
