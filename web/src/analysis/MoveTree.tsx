import { ArrowUpToLine, MessageSquareText, Trash2 } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Review } from "../api/wire";
import { MoveBar, useCurrentInView } from "../board/MoveBar";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toast";
import { useKeys } from "../ui/useKeys";
import type { Study } from "./study";
import { alternatives, isFirstChoice, lineFrom, type Node, numbered, pathTo, signOf } from "./tree";

// These are plain functions and not components, which would not notice a change within a node.

function moveButton(study: Study, node: Node, withNumber = false) {
  const current = study.current.value;
  const isCurrent = current === node;
  return (
    <button
      type="button"
      class={`${node.judged?.verdict ?? ""} ${node.ply % 2 === 1 ? "first" : "second"}`}
      aria-current={isCurrent}
      // One stop for the Tab key: the arrow keys do the rest.
      tabIndex={isCurrent || (!current.parent && current.children[0] === node) ? 0 : -1}
      onClick={() => study.go(node)}
    >
      {withNumber ? numbered(node) : node.move}
      {signOf(node)}
    </button>
  );
}

const Comment = ({ text }: { text?: string }) => (text ? <bdi class="comment">{text}</bdi> : null);

function variation(study: Study, first: Node, place: number) {
  return (
    <div key={place} class="variation">
      {lineFrom(first).map((node) => (
        <Fragment key={node.ply}>
          <Comment text={node.preface} />
          {moveButton(study, node, node === first || node.ply % 2 === 1)}
          <Comment text={node.comment} />
          {variations(study, node)}
        </Fragment>
      ))}
    </div>
  );
}

function variations(study: Study, node: Node): ComponentChildren {
  return alternatives(node).map((other, place) => variation(study, other, place));
}

const interrupts = (node?: Node) => node !== undefined && (!!node.comment || alternatives(node).length > 0);

function mainLine(study: Study) {
  const [root, ...moves] = lineFrom(study.root);
  return (
    <>
      <Comment text={root?.comment} />
      {moves.map((node) => (
        <Fragment key={node.ply}>
          <Comment text={node.preface} />
          {(node.ply % 2 === 1 || node.preface || interrupts(node.parent)) && (
            <span class="note number">{Math.ceil(node.ply / 2)}</span>
          )}
          {moveButton(study, node)}
          <Comment text={node.comment} />
          {variations(study, node)}
        </Fragment>
      ))}
      {moves.length === 0 && (
        <p class="note comment">Play moves for both sides. Go back and play another to start a variation.</p>
      )}
    </>
  );
}

export function MoveTree({ study, review }: { study: Study; review?: Review }) {
  const node = study.current.value;
  const edits = study.edits.value;
  const [commenting, setCommenting] = useState(false);
  const list = useCurrentInView<HTMLDivElement>([node, edits]);
  useKeys({ ArrowUp: () => study.sidestep(-1), ArrowDown: () => study.sidestep(1) });
  const tree = useMemo(() => mainLine(study), [study, edits, review, node]);
  return (
    <section class="moves" aria-label="Moves">
      <div ref={list} class="tree">
        {tree}
      </div>
      <div class="editing">
        <span class="note">{node.parent ? numbered(node) : "Start"}</span>
        <IconButton icon={MessageSquareText} label="Comment" onClick={() => setCommenting(true)} />
        <IconButton
          icon={ArrowUpToLine}
          label="Make this the main line"
          disabled={pathTo(node).every(isFirstChoice)}
          onClick={() => study.promote()}
        />
        <IconButton
          icon={Trash2}
          label="Delete from here"
          disabled={!node.parent}
          onClick={() => toast(`Deleted ${numbered(node)} and what follows.`, study.prune())}
        />
      </div>
      <MoveBar
        atStart={!node.parent}
        atEnd={node.children.length === 0}
        onStep={(by) => study.step(by)}
        onMove={(move) => study.play(move)}
      />
      {commenting && (
        <Dialog
          title={node.parent ? `Comment on ${numbered(node)}` : "Comment on the game"}
          kind="question"
          onClose={() => setCommenting(false)}
        >
          <TextField
            label="Comment"
            rows={4}
            autofocus
            value={node.comment ?? ""}
            onChange={(text) => study.comment(text)}
          />
          <Button look="primary" onClick={() => setCommenting(false)}>
            Done
          </Button>
        </Dialog>
      )}
    </section>
  );
}
