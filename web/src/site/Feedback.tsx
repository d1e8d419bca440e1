import { useState } from "preact/hooks";
import { siteApi } from "../api/site";
import type { Playtest } from "../api/wire";
import { store, stored } from "../app/settings";
import { Button } from "../ui/Button";
import { Failure, useAttempt } from "../ui/Failure";
import { Choice, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";

const MARKS = [1, 2, 3, 4, 5].map((mark) => [mark, String(mark)] as const);

/** Asks for a mark and a comment, once the visitor has finished a game of a playtest that is still published. */
export function AskForFeedback({ id }: { id: string }) {
  const playtest = useLoad(() => siteApi.playtest(id), id).value;
  return playtest?.played ? <Feedback playtest={playtest} /> : null;
}

export function Feedback({ playtest: { id, designer, answer } }: { playtest: Playtest }) {
  // A comment that is half written outlasts its dialog.
  const unsent = `comment.${id}`;
  const [mark, setMark] = useState(answer?.mark ?? 0);
  const [comment, setComment] = useState(stored(unsent, answer?.comment ?? "", "sessionStorage"));
  const [sent, setSent] = useState(answer);
  const { error, attempt } = useAttempt();
  const isSent = sent?.mark === mark && sent.comment === comment.trim();
  function write(text: string) {
    setComment(text);
    store(unsent, text, "sessionStorage");
  }
  async function send() {
    await siteApi.answer(id, { mark, comment });
    setSent({ mark, comment: comment.trim() });
  }
  return (
    <div class="playtest-answer">
      <Choice label="How do you like these rules? (5 is best)" value={mark} choices={MARKS} onChange={setMark} />
      <TextField label={`Your comment for ${designer}`} rows={3} maxLength={2000} value={comment} onChange={write} />
      <Failure error={error} />
      {isSent ? (
        <p class="prompt advice" role="status">
          Thank you. {designer} has your answer, and you can still change it.
        </p>
      ) : (
        <Button look="primary" disabled={mark === 0} onClick={() => attempt(send)}>
          Send
        </Button>
      )}
    </div>
  );
}
