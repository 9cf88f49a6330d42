export const tableStyles = ["./tables.css", "./deuces/theme.css", "./deuces/cards.css"].map(
  (name) => new URL(name, import.meta.url),
);
