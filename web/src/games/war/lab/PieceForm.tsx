import { Trash2 } from "lucide-preact";
import { Fragment } from "preact";
import { useRef } from "preact/hooks";
import type { RuleKey } from "../../../api/ruleKeys";
import type { WarKindView } from "../../../api/wire";
import { Button } from "../../../ui/Button";
import { Menu, NumberField, TextField } from "../../../ui/fields";
import type { RuleEditorProps } from "../../contract";
import { KeyField } from "../../KeyField";
import { choicesOf, defaultsOf, fieldKeys, isSwitch, keyAt, labelOf, partsOf, undoNameOf, withValue } from "../../keys";
import { PieceCard } from "../PieceCard";
import { OptionRow } from "./OptionRow";
import { KNIGHT, OPTIONS } from "./options";
import {
  fieldsOfPiece,
  leaps,
  type Memory,
  PIECE_KEYS,
  type Piece,
  REACHES,
  type Reach,
  remembering,
  usualTitle,
  withReach,
  withRecalled,
  withTitle,
} from "./piece";
import { SilhouettePicker } from "./SilhouettePicker";

export const LONGEST_TITLE = 40;

/** These keys are changed least often, so their fields come after the others. */
const LAST = ["value", "letter", "royal"];

interface ReachProps {
  ruleKey: RuleKey;
  reach?: Reach;
  onChange(reach?: Partial<Reach>, undoName?: string): void;
}

/** The lines and the range of a move or an attack. */
function ReachFields({ ruleKey: { name, label = "", parts = [] }, reach, onChange }: ReachProps) {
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
      {reach && !leaps(reach) && (
        <>
          <NumberField
            label={`${label} from`}
            value={from}
            {...{ min, max }}
            onChange={(from) => onChange({ ...reach, range: [from, to] }, name)}
          />
          <NumberField
            label={`${label} up to`}
            value={to}
            {...{ min, max }}
            onChange={(to) => onChange({ ...reach, range: [from, to] }, name)}
          />
        </>
      )}
    </div>
  );
}

interface Props extends Pick<RuleEditorProps<unknown, unknown, unknown>, "remarks"> {
  kind: WarKindView;
  piece: Piece;
  freeLetters: string[];
  /** Gets undefined to remove the piece. Changes that follow one another under one name are undone together. */
  onChange(piece: Piece | undefined, name?: string): void;
}

/** The card of one kind of piece, with a field for each of its keys. */
export function PieceForm({ kind, piece, freeLetters, remarks, onChange }: Props) {
  const memory = useRef<Memory>({});
  function change(changed: Piece, undoName?: string) {
    memory.current = remembering(memory.current, piece);
    onChange(withRecalled(memory.current, piece, changed), undoName);
  }

  const set = (key: RuleKey, value: unknown) => change(withValue(piece, PIECE_KEYS, key.name, value), undoNameOf(key));
  const silhouette = keyAt(PIECE_KEYS, "silhouette");
  const keys = fieldsOfPiece(piece)
    .filter((key) => key !== silhouette)
    .toSorted((a, b) => LAST.indexOf(a.name) - LAST.indexOf(b.name));
  const options = keys.filter(({ name }) => OPTIONS[name]);
  const boxes = keys.filter((key) => !options.includes(key) && !isSwitch(key));
  const switches = keys.filter((key) => !options.includes(key) && isSwitch(key));
  const reaches = REACHES.map((name) => keyAt(PIECE_KEYS, name));
  const leaping = REACHES.find((name) => leaps(piece[name]));

  const dotted = (keys: RuleKey[]) => keys.map(({ name }) => `pieces.${kind.name}.${name}`);
  const remarksOn = (keys: RuleKey[]) => remarks(dotted(keys), keys.map(labelOf));

  function field(key: RuleKey) {
    const onChange = (value: unknown) => set(key, value);
    if (key.type !== "letter") return <KeyField key={key.name} ruleKey={key} table={piece} onChange={onChange} />;
    const choices = [piece.letter, ...freeLetters].toSorted().map((letter) => [letter, letter] as const);
    return <Menu key={key.name} label={labelOf(key)} value={piece.letter} {...{ choices, onChange }} />;
  }

  /** The fields for the parts of a move or an attack that ReachFields does not show, such as the kind of attack. */
  function otherParts(name: (typeof REACHES)[number]) {
    const reach = piece[name];
    if (!reach) return [];
    return fieldKeys(reach, partsOf(PIECE_KEYS, name))
      .filter((part) => part.name !== "lines")
      .map((part) => (
        <KeyField
          key={`${name}.${part.name}`}
          ruleKey={part}
          table={reach}
          onChange={(value) => change(withReach(piece, name, { ...reach, [part.name]: value }))}
        />
      ));
  }

  return (
    <div class="piece-form">
      <PieceCard kind={kind} color="black" />
      <div class="naming">
        <TextField
          label={labelOf(keyAt(PIECE_KEYS, "title"))}
          maxLength={LONGEST_TITLE}
          placeholder={usualTitle(kind.name)}
          value={piece.title ?? usualTitle(kind.name)}
          onChange={(title) => onChange(withTitle(kind.name, piece, title), "title")}
        />
        <SilhouettePicker kind={kind} onChange={(word) => set(silhouette, word)} />
      </div>
      {remarks([`pieces.${kind.name}`], [], dotted([...reaches, ...keys]))}
      {REACHES.map((name) => (
        <Fragment key={name}>
          <ReachFields
            ruleKey={keyAt(PIECE_KEYS, name)}
            reach={piece[name]}
            onChange={(reach, undoName) => change(withReach(piece, name, reach), undoName)}
          />
          {remarksOn([keyAt(PIECE_KEYS, name)])}
          {name === leaping && <OptionRow option={KNIGHT} piece={kind} />}
        </Fragment>
      ))}
      <div class="fields">
        {REACHES.flatMap(otherParts)}
        {boxes.map(field)}
      </div>
      {remarksOn(boxes)}
      <div class="flags">{switches.map(field)}</div>
      {remarksOn(switches)}
      {options.map((key) => (
        <Fragment key={key.name}>
          <OptionRow option={OPTIONS[key.name]} piece={kind}>
            {field(key)}
          </OptionRow>
          {remarksOn([key])}
        </Fragment>
      ))}
      <footer>
        <p class="note">Charges, shells, missiles and interceptors each have options of their own.</p>
        <Button look="quiet" icon={Trash2} onClick={() => onChange(undefined)}>
          Remove
        </Button>
      </footer>
    </div>
  );
}
