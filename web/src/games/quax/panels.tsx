import type { Color, QuaxRulesView, QuaxView } from "../../api/wire";
import { Button } from "../../ui/Button";
import { YOU } from "../../ui/words";
import type { BoardProps } from "../contract";
import { BareLesson, Diagram, Lesson } from "../Diagram";
import type { QuaxScene } from "./cells";
import { Picture, Stone } from "./Tiling";

const refOf = (size: number, moves: string) => ({ game: "quax", settings: { size }, moves: moves.split(" ") });

const WON = refOf(5, "c3 b2 c4 a2 d2 b4 c5 d4 c3d2 e4 d1");
const CROSSING = refOf(4, "b2 c2 c3 b3 b2c3");

export function Token({ color }: { color: Color }) {
  return (
    <svg class="quax token" viewBox="-66 -66 132 132" aria-hidden="true">
      <Stone cell="a1" color={color} />
      <path class={`arrows ${color}`} d="M0-25v50m-11-39L0-25l11 11m-22 28L0 25l11-11" />
    </svg>
  );
}

export function Prompt({ frame, view, names, canMove, onMove }: BoardProps<QuaxView, QuaxRulesView>) {
  if (view.canSwap && canMove) {
    return (
      <div class="prompt">
        Take over Black's move?
        <Button look="primary" onClick={() => onMove("swap")}>
          Activate Pie Rule
        </Button>
      </div>
    );
  }
  // The notice stays until both players have moved in their new colors.
  if (frame.colors[0] === "black" || Object.keys(view.taken).length > 2) return null;
  const [first, second] = names.map((name) => `${name} ${name === YOU ? "are" : "is"}`);
  return (
    <p class="prompt swapped" role="alert">
      <span>
        <b>Pie rule: the colors are swapped.</b> {second} now Black. {first} now White.
      </span>
    </p>
  );
}

function TileRule({ rules }: { rules: QuaxRulesView }) {
  return (
    <>
      Diagonal stones are joined only by a tile of their color on the rhombus between them. A tile takes a whole turn,
      and {rules.tilesBetweenStones ? "needs two of your stones diagonally across it." : "may go on any empty rhombus."}
    </>
  );
}

export function Aside({ rules }: QuaxScene) {
  return (
    <div class="panel quax-aside">
      <Diagram Picture={Picture} gameRef={WON} />
      <div>
        <h3>Join your two edges</h3>
        <p class="note">
          Stones that share a side are joined. <TileRule rules={rules} />
        </p>
      </div>
    </div>
  );
}

/** The diagrams come from the server, so a printed sheet does without them, and without the words about them. */
export function Manual({ rules, drawn = true }: { rules: QuaxRulesView; drawn?: boolean }) {
  const Section = drawn ? Lesson : BareLesson;
  return (
    <>
      <p class="lead">
        <b>Join your two edges with one chain.</b> Black joins top and bottom, and White left and right. Black begins.
        On each turn, put a stone on an empty octagon or a tile on an empty rhombus. There are no draws.
      </p>
      <div class="lessons">
        <Section title="Chains" Picture={Picture} gameRef={WON}>
          Stones that share a side are joined. The first chain to touch both of its color's edges wins, however it
          winds. A corner touches both colors' edges.
        </Section>
        <Section title="Tiles" Picture={Picture} gameRef={CROSSING}>
          <TileRule rules={rules} /> {drawn && "Here Black's tile joins b2 and c3, and cuts White's stones apart."}
        </Section>
        <Section title="Safe links" Picture={Picture} gameRef={refOf(4, "b2 d1 c3 c2")}>
          Two diagonal stones have three ways to join: either octagon beside them, or the tile.{" "}
          {drawn
            ? "White has taken one here, and Black need not answer until a second goes."
            : "You need not answer until your opponent has taken two of them."}
        </Section>
        {rules.pieRule && (
          <Section title="The pie rule" Picture={Picture} gameRef={refOf(4, "b3")}>
            Moving first is an advantage. So instead of a first move, White may swap: the players exchange colors, the
            board stays, and the new White moves. Open with a stone that you would be content to face.
          </Section>
        )}
      </div>
    </>
  );
}
