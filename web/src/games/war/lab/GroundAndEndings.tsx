import { Fragment } from "preact";
import { type RuleKey, warKeys } from "../../../api/ruleKeys";
import type { WarRulesView, WarView } from "../../../api/wire";
import type { RuleEditorProps } from "../../contract";
import { KeyField } from "../../KeyField";
import { fieldKeys, isNumber, isSwitch, labelOf, partsOf, undoNameOf, withValue } from "../../keys";
import type { WarFile } from "./file";
import { OptionRow } from "./OptionRow";
import { OPTIONS } from "./options";

/** The panels with a field for each key of the tables [terrain] and [end]. */
export function GroundAndEndings({ file, remarks, onChange }: RuleEditorProps<WarFile, WarView, WarRulesView>) {
  function fieldsOf(name: "terrain" | "end") {
    const table = file[name];
    const parts = partsOf(warKeys, name);
    const keys = fieldKeys(table, parts);
    const field = (key: RuleKey) => (
      <KeyField
        key={key.name}
        ruleKey={key}
        table={table}
        onChange={(value) => onChange({ ...file, [name]: withValue(table, parts, key.name, value) }, undoNameOf(key))}
      />
    );
    const remarksOn = (keys: RuleKey[]) =>
      remarks(
        keys.map((key) => `${name}.${key.name}`),
        keys.map(labelOf),
      );
    const row = (key: RuleKey) => (
      <Fragment key={key.name}>
        <OptionRow option={OPTIONS[key.name]}>{field(key)}</OptionRow>
        {remarksOn([key])}
      </Fragment>
    );
    const numbers = keys.filter(isNumber);
    return {
      numbers: (
        <>
          <div class="fields">{numbers.map(field)}</div>
          {remarksOn(numbers)}
        </>
      ),
      choices: keys.filter(({ type }) => type === "choice").map(row),
      switches: keys.filter(isSwitch).map(row),
    };
  }

  const terrain = fieldsOf("terrain");
  const end = fieldsOf("end");
  return (
    <>
      <section class="panel settings">
        <h2>Climbing</h2>
        {terrain.numbers}
        {terrain.choices}
        {terrain.switches}
      </section>
      <section class="panel settings">
        <h2>Endings</h2>
        {end.numbers}
        <p class="note">A 0 switches that draw off.</p>
        {end.choices}
        {end.switches}
      </section>
    </>
  );
}
