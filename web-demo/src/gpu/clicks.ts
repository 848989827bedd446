// Made-up clicks, in Vowpal Wabbit's text. Whether a row is clicked depends on pairs of a user's field and an item's.

const FIELDS = 12;
const VALUES = 20;

export function clickLog(rows: number): string {
  const draw = () => Array.from({ length: FIELDS }, (_, field) => field * VALUES + Math.floor(Math.random() * VALUES));
  const lines = Array.from({ length: rows }, () => {
    const user = draw();
    const item = draw();
    const liking = user.reduce((sum, value, field) => sum + Math.sin(value * (item[field] ?? 0) + field), 0);
    const isClicked = Math.random() < 1 / (1 + Math.exp(1 - liking));
    return `${isClicked ? 1 : -1} |user ${user.join(" ")} |item ${item.join(" ")}`;
  });
  return lines.join("\n");
}
