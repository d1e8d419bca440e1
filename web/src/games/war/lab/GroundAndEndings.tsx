import { warKeys } from "../../../api/ruleKeys";
import type { WarRulesView, WarView } from "../../../api/wire";
import type { RuleEditorProps } from "../../contract";
import { KeyField } from "../../KeyField";
import { fieldKeys, isSwitch, partsOf, undoNameOf, withValue } from "../../keys";
import type { WarFile } from "./file";

/** The panel with a field for each key of the tables [terrain] and [end]. */
export function GroundAndEndings({ file, remarks, onChange }: RuleEditorProps<WarFile, WarView, WarRulesView>) {
  function fieldsOf(name: "terrain" | "end") {
    const table = file[name];
    const parts = partsOf(warKeys, name);
    const keys = fieldKeys(table, parts);
    const fields = (switches: boolean) =>
      keys
        .filter((key) => isSwitch(key) === switches)
        .map((key) => (
          <KeyField
            key={key.name}
            ruleKey={key}
            table={table}
            onChange={(value) =>
              onChange({ ...file, [name]: withValue(table, parts, key.name, value) }, undoNameOf(key))
            }
          />
        ));
    const dotted = keys.map((key) => `${name}.${key.name}`);
    const labels = keys.map((key) => key.label ?? key.name);
    return { boxes: fields(false), switches: fields(true), remarks: remarks(dotted, labels) };
  }

  const terrain = fieldsOf("terrain");
  const end = fieldsOf("end");
  return (
    <section class="panel settings">
      <h2>Ground and endings</h2>
      <div class="fields">{terrain.boxes}</div>
      {terrain.switches}
      {terrain.remarks}
      <div class="fields">{end.boxes}</div>
      <p class="note">A 0 switches that draw off.</p>
      {end.switches}
      {end.remarks}
    </section>
  );
}
