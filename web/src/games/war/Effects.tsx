import type { ComponentChildren } from "preact";
import type { Color, WarActionView, WarRulesView } from "../../api/wire";
import { other } from "../contract";
import { centerOf, type Grid, type Point, range, translate } from "../grid";
import { Figure } from "./Figure";
import { digs, kindOf } from "./model";
import "./effects.css";

/** The style of an element that slides to its place from another tile. */
export const arrivingFrom = (from: Point, to: Point) => ({
  "--dx": `${from.x - to.x}px`,
  "--dy": `${from.y - to.y}px`,
});

function At({ point, children }: { point: Point; children: ComponentChildren }) {
  return <g transform={translate(point)}>{children}</g>;
}

function Burst({ kind }: { kind: "blast" | "dust" }) {
  return (
    <g class={kind}>
      <circle class="ring" r="62" />
      {kind === "blast" && (
        <path
          class="flash"
          d="m0-56 12 28 27-13-9 29 28 10-27 12 11 29-29-12L0 56l-12-29-29 12 11-28-28-11 28-12-11-28 28 12z"
        />
      )}
      {range(9).map((i) => (
        <g key={i} transform={`rotate(${40 * i + 13})`}>
          <circle class="spark" cx={i % 2 ? 74 : 56} r={i % 3 ? 6 : 9} />
        </g>
      ))}
    </g>
  );
}

function Streak({ from, to, kind }: { from: Point; to: Point; kind: string }) {
  return <path class={`streak ${kind}`} pathLength={100} d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />;
}

interface Props {
  action: WarActionView;
  mover: Color;
  rules: WarRulesView;
  grid: Grid;
}

/** Animates a move, on top of the position after it. Every element ends its animation invisible. */
export function Effects({ action, mover, rules, grid }: Props) {
  const from = centerOf(grid, action.from);
  const to = centerOf(grid, action.met ?? action.to);
  const guard = action.guard && centerOf(grid, action.guard);
  const victim = action.victim && centerOf(grid, action.victim);
  const heading = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g class="effects" data-effect={action.intercepted ? "interception" : action.kind}>
      {victim && (
        <At point={victim}>
          <g class="victim">
            <Figure kind={kindOf(rules, action.victimLetter ?? "")} color={other(mover)} />
          </g>
        </At>
      )}
      {action.kind === "missile" && <Streak from={from} to={to} kind="exhaust" />}
      {guard && <Streak from={guard} to={to} kind="interceptor" />}
      <At point={to}>
        {action.spent && (
          <g class="flight" style={arrivingFrom(from, to)}>
            <g transform={action.kind === "missile" ? `rotate(${heading + 50})` : undefined}>
              <Figure kind={kindOf(rules, action.letter)} color={mover} />
            </g>
          </g>
        )}
        {action.kind === "shell" && (
          <g class="flight" style={arrivingFrom(from, to)}>
            <circle class="shell" r="11" />
          </g>
        )}
        {digs(action) && <rect class={`heave ${action.kind}`} x="-50" y="-50" width="100" height="100" rx="6" />}
        {digs(action) && <Burst kind="dust" />}
        {guard && action.guard !== action.to && <Burst kind="blast" />}
      </At>
      {guard && !victim && (
        <At point={guard}>
          <circle class="parry" r="56" />
        </At>
      )}
      {victim && (
        <At point={victim}>
          <Burst kind="blast" />
        </At>
      )}
    </g>
  );
}
