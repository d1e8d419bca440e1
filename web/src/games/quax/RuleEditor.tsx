import { type QuaxValues, quaxKeys } from "../../api/ruleKeys";
import type { QuaxRulesView, QuaxView } from "../../api/wire";
import type { RuleEditorProps, RuleFile } from "../contract";
import { KeyField } from "../KeyField";
import { fieldKeys, isSwitch, undoNameOf, withValue } from "../keys";
import { Picture } from "./Tiling";

/** A rule file of Quax in its standard form, which names no base. */
export type QuaxFile = RuleFile & QuaxValues;

export function RuleEditor({ file, valid, remarks, onChange }: RuleEditorProps<QuaxFile, QuaxView, QuaxRulesView>) {
  const keys = fieldKeys(file, quaxKeys);
  const switchesLast = [...keys.filter((key) => !isSwitch(key)), ...keys.filter(isSwitch)];
  return (
    <>
      <div class="easel">
        <div class="diagram">
          <Picture view={valid.view} />
        </div>
      </div>
      <section class="panel settings">
        <h2>Rules</h2>
        {switchesLast.map((key) => (
          <KeyField
            key={key.name}
            ruleKey={key}
            table={file}
            large
            onChange={(value) => onChange(withValue(file, quaxKeys, key.name, value), undoNameOf(key))}
          />
        ))}
        {remarks(quaxKeys.map(({ name }) => name))}
      </section>
    </>
  );
}
