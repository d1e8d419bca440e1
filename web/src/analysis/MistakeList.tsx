import { counted, sentence } from "../ui/words";
import { repeatsOf } from "./review";
import { type Node, numbered, signOf } from "./tree";

interface Props {
  title: string;
  nodes: Node[];
  /** The whole line that was reviewed. */
  line: Node[];
  names: [string, string];
  current: Node;
  onPick(node: Node): void;
}

/** Some mistakes with their reasons. One that was made several times in a row is told once. */
export function MistakeList({ title, nodes, line, names, current, onPick }: Props) {
  if (nodes.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {nodes.map((node) => {
          const repeats = repeatsOf(line, node);
          const last = repeats.at(-1);
          return (
            <li key={node.ply}>
              <button type="button" aria-current={[node, ...repeats].includes(current)} onClick={() => onPick(node)}>
                <b class={node.judged?.verdict}>
                  {numbered(node)}
                  {signOf(node)}
                </b>{" "}
                <bdi class="note">{names[node.judged?.seat ?? 0]}</bdi>
                <span>{sentence(node.judged?.why ?? "")}.</span>
                {last && (
                  <span class="note">
                    The same {counted(repeats.length, "more time")}, up to {numbered(last)}.
                  </span>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
