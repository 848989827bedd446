// Random draws for the simulations.

export function pick<T>(items: readonly T[]): T {
  return items[Math.floor(Math.random() * items.length)] as T;
}

/** So many different items, in a random order. */
export function sample<T>(items: readonly T[], count: number): T[] {
  const drawn = new Set<T>();
  while (drawn.size < count) drawn.add(pick(items));
  return [...drawn];
}

export function exponential(mean: number): number {
  return -mean * Math.log(1 - Math.random());
}

/** A draw from the beta distribution. Both shapes must be 1 or more. */
export function beta(successes: number, failures: number): number {
  const part = gamma(successes);
  return part / (part + gamma(failures));
}

/** By the method of Marsaglia and Tsang (2000). */
function gamma(shape: number): number {
  const offset = shape - 1 / 3;
  for (;;) {
    const normal = Math.sqrt(exponential(2)) * Math.cos(2 * Math.PI * Math.random());
    const cube = (1 + normal / Math.sqrt(9 * offset)) ** 3;
    const logOfChance = normal ** 2 / 2 + offset * (1 - cube + Math.log(cube));
    if (cube > 0 && -exponential(1) < logOfChance) return offset * cube;
  }
}
