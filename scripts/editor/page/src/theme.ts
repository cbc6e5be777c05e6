// The choice is a cookie, since the browser's storage is lost with each new port.
const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

function apply(): void {
  dataset.theme = /\bboceto-theme=(light|dark)/.exec(document.cookie)?.[1] ?? (system.matches ? "dark" : "light");
}

export function toggleTheme(): void {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  document.cookie = `boceto-theme=${dataset.theme}; max-age=31536000; samesite=strict`;
}

system.addEventListener("change", apply);
apply();
