import type { QuaxRulesView, QuaxView } from "../../api/wire";
import { Choice, Sliders, Switch } from "../../ui/fields";
import type { RuleEditorProps, RuleFile } from "../contract";
import { Picture } from "./Tiling";

export interface QuaxFile extends RuleFile {
  size: number;
  pie_rule: boolean;
  tiles: string;
}

const SIZE = { name: "size", label: "Board size", min: 3, max: 15, step: 1, default: 11 };

const TILE_RULES = [
  ["anywhere", "Anywhere"],
  ["between-stones", "Between own stones"],
] as const;

export function RuleEditor({ file, valid, remarks, onChange }: RuleEditorProps<QuaxFile, QuaxView, QuaxRulesView>) {
  return (
    <>
      <div class="easel">
        <div class="diagram">
          <Picture view={valid.view} />
        </div>
      </div>
      <section class="panel settings">
        <h2>Rules</h2>
        <Sliders
          options={[SIZE]}
          values={{ size: file.size }}
          onChange={({ size = file.size }) => onChange({ ...file, size }, "size")}
        />
        <Choice
          label="A tile may go"
          value={file.tiles}
          choices={TILE_RULES}
          onChange={(tiles) => onChange({ ...file, tiles })}
        />
        <Switch
          label="Pie rule: the second player may swap"
          on={file.pie_rule}
          onChange={(pie_rule) => onChange({ ...file, pie_rule })}
        />
        {remarks(["size", "tiles", "pie_rule"])}
      </section>
    </>
  );
}
