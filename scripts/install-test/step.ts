import manifest from "../../package.json" with { type: "json" };

/** Arguments for `npm install`, at the versions that this repository is tested with. */
export function asPinned(...names: (keyof typeof manifest.devDependencies)[]): string[] {
  return names.map((name) => `${name}@${manifest.devDependencies[name]}`);
}

/** Prints one line for the work: its title and its time, or why it failed. */
export async function step<Result>(title: string, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work().catch((error: unknown) => {
    console.log(`FAILED  ${title}\n${String(error)}`);
    throw error;
  });
  console.log(`ok  ${title} (${Math.round((performance.now() - start) / 1000)} s)`);
  return result;
}
