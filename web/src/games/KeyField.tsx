import type { RuleKey } from "../api/ruleKeys";
import { Choice, Menu, NumberField, Sliders, Switch } from "../ui/fields";
import { choicesOf, type Table } from "./keys";

interface Props {
  ruleKey: RuleKey;
  /** The table of the rule file that the key is in. */
  table: Table;
  /** Shows a whole number as a slider and a choice as buttons, which take more room. */
  large?: boolean;
  onChange(value: boolean | number | string): void;
}

/** The field for a key of a rule file that is a switch, a number or a choice. */
export function KeyField({ ruleKey, table, large, onChange }: Props) {
  const { name, label = name, type, min, max } = ruleKey;
  const value = table[name] ?? ruleKey.default;
  if (type === "bool") return <Switch label={label} on={value === true} onChange={onChange} />;
  if (type === "choice") {
    const props = { label, value: String(value), choices: choicesOf(ruleKey), onChange };
    return large ? <Choice {...props} /> : <Menu {...props} />;
  }
  if (type === "int" && large) {
    const option = { name, label, min, max, step: 1, default: Number(value) };
    return <Sliders options={[option]} values={{}} onChange={(values) => onChange(values[name] ?? option.default)} />;
  }
  return <NumberField {...{ label, min, max, onChange }} value={Number(value)} />;
}
