import type { Changes, Snapshot } from "./wire";

/** Returns a snapshot with changes applied. Without an old one, the changes must set everything. */
export function applyChanges(old: Snapshot | undefined, { set, unset, keptSteps, steps }: Changes): Snapshot {
  const kept = Object.entries(old ?? {}).filter(([key]) => !unset.includes(key));
  const allSteps = [...(old?.steps.slice(0, keptSteps) ?? []), ...steps];
  return { ...Object.fromEntries(kept), ...set, steps: allSteps } as Snapshot;
}
