import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type RuleKey, warKeys } from "../../../api/ruleKeys";
import type { WarKindView } from "../../../api/wire";
import { Button } from "../../../ui/Button";
import { Menu, NumberField, TextField } from "../../../ui/fields";
import { KeyField } from "../../KeyField";
import { choicesOf, defaultsOf, fieldKeys, isSwitch, keyAt, partsOf, withValue } from "../../keys";
import { PieceCard } from "../PieceCard";
import { type Piece, type Reach, usualTitle, withTitle } from "./file";

export const LONGEST_TITLE = 40;

const KEYS = partsOf(warKeys, "pieces.*");
const REACHES = ["move", "attack"] as const;

/** These keys are changed least often, so their fields come after the others. */
const LAST = ["value", "letter", "royal"];

interface ReachProps {
  ruleKey: RuleKey;
  reach?: Reach;
  onChange(reach?: Partial<Reach>): void;
}

/** The lines and the range of a move or an attack. */
function ReachFields({ ruleKey: { label = "", parts = [] }, reach, onChange }: ReachProps) {
  const { min, max } = keyAt(parts, "range");
  const [from, to] = reach?.range ?? [min, min];
  return (
    <div class="fields reach-fields">
      <Menu
        label={label}
        value={reach?.lines ?? ""}
        choices={[["", "Never"], ...choicesOf(keyAt(parts, "lines"))]}
        onChange={(lines) => onChange(lines ? { ...defaultsOf(parts), ...reach, lines } : undefined)}
      />
      {reach && (
        <>
          <NumberField
            label={`${label} from`}
            value={from}
            {...{ min, max }}
            onChange={(from) => onChange({ ...reach, range: [from, to] })}
          />
          <NumberField
            label={`${label} up to`}
            value={to}
            {...{ min, max }}
            onChange={(to) => onChange({ ...reach, range: [from, to] })}
          />
        </>
      )}
    </div>
  );
}

interface Props {
  kind: WarKindView;
  piece: Piece;
  freeLetters: string[];
  /** Gets undefined to remove the piece. The name is that of the key that changed. */
  onChange(piece: Piece | undefined, name?: string): void;
  children: ComponentChildren;
}

/** The card of one kind of piece, with a field for each of its keys. */
export function PieceForm({ kind, piece, freeLetters, onChange, children }: Props) {
  const set = (name: string, value: unknown) => onChange(withValue(piece, KEYS, name, value), name);
  const keys = fieldKeys(piece, KEYS).toSorted((a, b) => LAST.indexOf(a.name) - LAST.indexOf(b.name));

  function field(key: RuleKey) {
    const onChange = (value: unknown) => set(key.name, value);
    if (key.type !== "letter") return <KeyField key={key.name} ruleKey={key} table={piece} onChange={onChange} />;
    const choices = [piece.letter, ...freeLetters].toSorted().map((letter) => [letter, letter] as const);
    return <Menu key={key.name} label={key.label ?? ""} value={piece.letter} {...{ choices, onChange }} />;
  }

  /** The fields for the parts of a move or an attack that ReachFields does not show, such as the kind of attack. */
  function otherParts(name: (typeof REACHES)[number]) {
    const reach = piece[name];
    if (!reach) return [];
    return fieldKeys(reach, partsOf(KEYS, name))
      .filter((part) => part.name !== "lines")
      .map((part) => (
        <KeyField
          key={`${name}.${part.name}`}
          ruleKey={part}
          table={reach}
          onChange={(value) => set(name, { ...reach, [part.name]: value })}
        />
      ));
  }

  return (
    <div class="piece-form">
      <PieceCard kind={kind} color="black" />
      <TextField
        label={keyAt(KEYS, "title").label ?? ""}
        maxLength={LONGEST_TITLE}
        placeholder={usualTitle(kind.name)}
        value={piece.title ?? usualTitle(kind.name)}
        onChange={(title) => onChange(withTitle(kind.name, piece, title), "title")}
      />
      {children}
      {REACHES.map((name) => (
        <ReachFields
          key={name}
          ruleKey={keyAt(KEYS, name)}
          reach={piece[name]}
          onChange={(reach) => set(name, reach)}
        />
      ))}
      <div class="fields">
        {REACHES.flatMap(otherParts)}
        {keys.filter((key) => !isSwitch(key)).map(field)}
      </div>
      <div class="flags">
        {keys.filter(isSwitch).map(field)}
        <Button look="quiet" icon={Trash2} onClick={() => onChange(undefined)}>
          Remove
        </Button>
      </div>
    </div>
  );
}
