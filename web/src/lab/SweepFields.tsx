import type { Sweep, SweepGroup } from "../games/sweeps";
import { Menu, TextField } from "../ui/fields";

interface Props {
  groups: SweepGroup[];
  sweep: Sweep;
  onChange(sweep: Sweep): void;
}

/** Picks the setting that a study varies, and the values to try. */
export function SweepFields({ groups, sweep, onChange }: Props) {
  const index = groups.findIndex(({ sweeps }) => sweeps.some(({ key }) => key === sweep.key));
  const sweeps = groups[index]?.sweeps ?? [];
  return (
    <>
      {groups.length > 1 && (
        <Menu
          label="Part of the rules"
          value={String(index)}
          choices={groups.map(({ title }, i) => [String(i), title])}
          onChange={(i) => onChange(groups[Number(i)]?.sweeps[0] ?? sweep)}
        />
      )}
      <Menu
        label="Setting"
        value={sweep.key}
        choices={sweeps.map(({ key, label }) => [key, label])}
        onChange={(key) => onChange(sweeps.find((each) => each.key === key) ?? sweep)}
      />
      <TextField
        label="Values, with commas between"
        value={sweep.values}
        onChange={(values) => onChange({ ...sweep, values })}
      />
    </>
  );
}
