import { ArrowUpToLine, MessageSquareText, Trash2 } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Review } from "../api/wire";
import { MoveBar, useCurrentInView, type WarningOf } from "../board/MoveBar";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { dismissToast, offersUndo, toast } from "../ui/toast";
import { useKeys } from "../ui/useKeys";
import type { Explorer } from "./explorer";
import { wasPlayedHere } from "./record";
import { alternatives, lineFrom, type Node, numbered, signOf } from "./tree";

// These are plain functions and not components, which would not notice a change within a node.

function moveButton(explorer: Explorer, node: Node, withNumber = false) {
  const current = explorer.current.value;
  const isCurrent = current === node;
  return (
    <button
      type="button"
      class={`${node.judged?.verdict ?? ""} ${node.ply % 2 === 1 ? "first" : "second"}`}
      aria-current={isCurrent}
      // Tab stops at only one move. The arrow keys reach the others.
      tabIndex={isCurrent || (!current.parent && current.children[0] === node) ? 0 : -1}
      onClick={() => explorer.go(node)}
    >
      {withNumber ? numbered(node) : node.move}
      {signOf(node)}
    </button>
  );
}

const Comment = ({ text }: { text?: string }) => (text ? <bdi class="comment">{text}</bdi> : null);

function variation(explorer: Explorer, first: Node, place: number) {
  return (
    <div key={place} class="variation">
      {lineFrom(first).map((node) => (
        <Fragment key={node.ply}>
          <Comment text={node.preface} />
          {moveButton(explorer, node, node === first || node.ply % 2 === 1)}
          <Comment text={node.comment} />
          {variations(explorer, node)}
        </Fragment>
      ))}
    </div>
  );
}

function variations(explorer: Explorer, node: Node): ComponentChildren {
  return alternatives(node).map((other, place) => variation(explorer, other, place));
}

const interrupts = (node?: Node) => node !== undefined && (!!node.comment || alternatives(node).length > 0);

function mainLine(explorer: Explorer) {
  const [root, ...moves] = lineFrom(explorer.root);
  return (
    <>
      <Comment text={root?.comment} />
      {moves.map((node) => (
        <Fragment key={node.ply}>
          <Comment text={node.preface} />
          {(node.ply % 2 === 1 || node.preface || interrupts(node.parent)) && (
            <span class="note number">{Math.ceil(node.ply / 2)}</span>
          )}
          {moveButton(explorer, node)}
          <Comment text={node.comment} />
          {variations(explorer, node)}
        </Fragment>
      ))}
      {moves.length === 0 && (
        <p class="note comment">Play moves for both sides. Go back and play another to start a variation.</p>
      )}
    </>
  );
}

interface Props {
  explorer: Explorer;
  review?: Review;
  warningOf: WarningOf;
}

export function MoveTree({ explorer, review, warningOf }: Props) {
  const node = explorer.current.value;
  const edits = explorer.treeVersion.value;
  const [commenting, setCommenting] = useState(false);
  const list = useCurrentInView<HTMLDivElement>([node, edits]);
  useKeys({ ArrowUp: () => explorer.sidestep(-1), ArrowDown: () => explorer.sidestep(1) });
  const tree = useMemo(() => mainLine(explorer), [explorer, edits, review, node]);

  const restore = useRef(() => {});
  // Once this tree is gone, there is nothing to put the moves back in.
  useEffect(
    () => () => {
      if (offersUndo(restore.current)) dismissToast();
    },
    [],
  );
  async function prune() {
    restore.current = explorer.prune();
    toast(`Deleted ${numbered(node)} and what follows.`, restore.current);
  }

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
          label={wasPlayedHere(explorer.record) ? "Make this the first variation" : "Make this the main line"}
          disabled={!explorer.canPromote()}
          onClick={() => explorer.promote()}
        />
        <IconButton icon={Trash2} label="Delete from here" disabled={!node.parent} onClick={prune} />
      </div>
      <MoveBar
        atStart={!node.parent}
        atEnd={node.children.length === 0}
        onStep={(by) => explorer.step(by)}
        onMove={(move) => explorer.play(move)}
        warningOf={warningOf}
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
            onChange={(text) => explorer.comment(text)}
          />
          <Button look="primary" onClick={() => setCommenting(false)}>
            Done
          </Button>
        </Dialog>
      )}
    </section>
  );
}
