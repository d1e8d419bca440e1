import { encode } from "uqr";
import { api } from "../api/client";
import type { Invitation, Snapshot } from "../api/wire";
import { keepToken } from "../app/guest";
import { ownName } from "../app/settings";
import { asSeat, otherSeat } from "../board/seats";
import { colorName } from "../games/contract";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { CopyField, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import type { Session } from "./session";
import { isOver } from "./table";

interface Props {
  session: Session;
  table: Snapshot;
  invitation: Invitation;
  onClose(): void;
}

export function QRCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4, ecc: "M" });
  const d = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <path d={d} />
    </svg>
  );
}

/** Shows the host the link to send. */
export function InviteDialog({ session, table, invitation, onClose }: Props) {
  const guestAddress = useLoad(api.listenForGuests, "address");
  const link = guestAddress.value && `${guestAddress.value.url}join/${invitation.code}`;
  return (
    <Dialog title={invitation.taken ? "Invite others to watch" : "Invite a friend"} kind="invite" onClose={onClose}>
      <p>
        {invitation.taken
          ? `${table.players[invitation.seat]?.name} has the seat. Anyone else with this link can watch.`
          : "Send this link to a friend on your network, or let them scan it. " +
            "The first to accept plays, and others watch."}
      </p>
      {link && <QRCode text={link} />}
      {link && <CopyField label="Invitation link" value={link} />}
      <Failure {...guestAddress} />
      {invitation.taken && !isOver(table) && (
        <>
          <p class="note">
            If the wrong person has it, or your friend must change devices, free the seat. That makes a new link.
          </p>
          <Button onClick={() => session.send("free-seat", {})}>Free the seat</Button>
        </>
      )}
    </Dialog>
  );
}

export function NameField() {
  const onChange = (name: string) => {
    ownName.value = name;
  };
  return (
    <TextField label="Your name" placeholder="Optional" maxLength={40} value={ownName.value} onChange={onChange} />
  );
}

/** Offers a guest the free seat. */
export function JoinDialog({ table, invitation, onClose }: Props) {
  const { error, attempt } = useAttempt();
  const { rules, frame, players, setup } = table;
  const clock =
    setup.clock && `, with ${setup.clock.initialMs / 60_000} min and ${setup.clock.incrementMs / 1000} s a move`;
  function join(event?: Event) {
    event?.preventDefault();
    return attempt(async () => {
      const { token } = await api.join(invitation.code, { name: ownName.value });
      keepToken(invitation.code, token);
    });
  }
  return (
    <Dialog title={`${players[otherSeat(invitation.seat)].name} invites you`} kind="invite" onClose={onClose}>
      <p>
        Play {rules.title} as {colorName(frame.colors[asSeat(invitation.seat)])}
        {clock}.
      </p>
      <form onSubmit={join}>
        <NameField />
      </form>
      <Failure error={error} />
      <footer>
        <Button onClick={onClose}>Just watch</Button>
        <Button look="primary" autofocus onClick={join}>
          Take the seat
        </Button>
      </footer>
    </Dialog>
  );
}
