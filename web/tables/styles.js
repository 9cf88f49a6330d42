export const tableStyles = [
  "./tables.css",
  "../games/deuces/theme.css",
  "../games/deuces/cards.css",
  "./fair/fair.css",
  "./tv.css",
].map((name) => new URL(name, import.meta.url));
