/** The light and the dark theme. The page follows the system until the user chooses. */

const KEY = "weft-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  document.documentElement.dataset.theme =
    localStorage.getItem(KEY) ?? (systemIsDark.matches ? "dark" : "light");
}

export function startTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

export function toggleTheme() {
  localStorage.setItem(KEY, document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  apply();
}
