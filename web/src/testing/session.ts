import type { Frame, Snapshot } from "../api/wire";
import { Session } from "../play/session";
import { dismissToast } from "../ui/toast";
import { Requests } from "./requests";

/** A session that has got its first table from a fake server, with the handles that work that server. */
export function sessionAt(first: Snapshot) {
  const commands = new Requests<object, Snapshot>();
  /** The table that each command's answer would be applied to. */
  const bases: (Snapshot | undefined)[] = [];
  const tables = new Requests<string, Snapshot>();
  const frames = new Requests<number, Frame>();
  const socket = { open: false, send(_table: Snapshot, _first = false) {}, drop() {} };
  const session = new Session(first.id, {
    follow(_id, send, drop) {
      Object.assign(socket, { open: true, send, drop });
      return () => {
        socket.open = false;
      };
    },
    command(_id, name, body, before) {
      bases.push(before);
      return commands.send({ name, ...body });
    },
    table: (id) => tables.send(id),
    frame: (_id, ply) => frames.send(ply),
  });
  dismissToast();
  session.connect();
  socket.send(first, true);
  return { session, socket, commands, bases, tables, frames };
}
