import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { WarKindView } from "../../../api/wire";
import { Button } from "../../../ui/Button";
import { Menu, NumberField, Switch } from "../../../ui/fields";
import { PieceCard } from "../PieceCard";
import type { Piece, Reach } from "./file";

const LINES = [
  ["", "Never"],
  ["straight", "Straight"],
  ["diagonal", "Diagonally"],
  ["any", "Any way"],
] as const;

const ATTACKS = [
  ["charge", "Charge"],
  ["shell", "Shell"],
  ["missile", "Missile"],
] as const;

const FLAGS = [
  ["flies", "Flies"],
  ["interceptable", "Can be intercepted"],
  ["digs", "Digs"],
  ["royal", "Royal: its loss ends the game"],
] as const;

function ReachFields({ label, reach, onChange }: { label: string; reach?: Reach; onChange(reach?: Reach): void }) {
  const [from, to] = reach?.range ?? [1, 1];
  const limits = { min: 1, max: 99 };
  return (
    <div class="fields reach-fields">
      <Menu
        label={label}
        value={reach?.lines ?? ""}
        choices={LINES}
        onChange={(lines) => onChange(lines ? { ...reach, lines, range: [from, to] } : undefined)}
      />
      {reach && (
        <>
          <NumberField
            label={`${label} from`}
            value={from}
            {...limits}
            onChange={(from) => onChange({ ...reach, range: [from, to] })}
          />
          <NumberField
            label={`${label} up to`}
            value={to}
            {...limits}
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
  onChange(piece: Piece | undefined, what?: string): void;
  children: ComponentChildren;
}

export function PieceForm({ kind, piece, freeLetters, onChange, children }: Props) {
  const change = (changes: Partial<Piece>) => onChange({ ...piece, ...changes }, Object.keys(changes).join());
  const setAttack = (attack?: Reach) =>
    change({
      attack: attack && { kind: "charge", ...attack },
      reload: attack?.kind === "shell" ? piece.reload : undefined,
    });
  const { attack } = piece;
  return (
    <div class="piece-form">
      <PieceCard kind={kind} color="black" />
      {children}
      <ReachFields label="Moves" reach={piece.move} onChange={(move) => change({ move })} />
      <ReachFields label="Attacks" reach={attack} onChange={setAttack} />
      <div class="fields">
        {attack && (
          <Menu
            label="Kind of attack"
            value={attack.kind ?? ""}
            choices={ATTACKS}
            onChange={(kind) => setAttack({ ...attack, kind })}
          />
        )}
        {attack?.kind === "shell" && (
          <NumberField
            label="Reload in plies"
            value={piece.reload ?? 0}
            min={0}
            max={99}
            onChange={(reload) => change({ reload })}
          />
        )}
        <NumberField
          label="Intercepts within"
          value={piece.intercepts ?? 0}
          min={0}
          max={99}
          onChange={(intercepts) => change({ intercepts })}
        />
        <NumberField label="Value" value={piece.value} min={0} max={100_000} onChange={(value) => change({ value })} />
        <Menu
          label="Letter"
          value={piece.letter}
          choices={[piece.letter, ...freeLetters].toSorted().map((letter) => [letter, letter])}
          onChange={(letter) => change({ letter })}
        />
      </div>
      <div class="flags">
        {FLAGS.map(([flag, label]) => (
          <Switch key={flag} label={label} on={piece[flag] === true} onChange={(on) => change({ [flag]: on })} />
        ))}
        <Button look="quiet" icon={Trash2} onClick={() => onChange(undefined)}>
          Remove
        </Button>
      </div>
    </div>
  );
}
