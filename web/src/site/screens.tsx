import type { GameInfo } from "../api/wire";
import { AccountScreen } from "./AccountScreen";
import { ChallengeScreen } from "./ChallengeScreen";
import { FindingsScreen } from "./FindingsScreen";
import { LeaderboardScreen } from "./LeaderboardScreen";
import { LobbyScreen } from "./LobbyScreen";
import { PlaytestScreen } from "./PlaytestScreen";
import { ProfileScreen } from "./ProfileScreen";
import "./site.css";

/** One of the screens that only a site has, if a path's two parts name it. */
export function siteScreen(screen: string, name: string | undefined, games: GameInfo[]) {
  if (screen === "lobby") return <LobbyScreen games={games} />;
  if (screen === "account") return <AccountScreen />;
  if (screen === "leaderboard") return <LeaderboardScreen games={games} />;
  if (!name) return undefined;
  if (screen === "challenge") return <ChallengeScreen key={name} id={name} games={games} />;
  if (screen === "players") return <ProfileScreen key={name} name={name} games={games} />;
  if (screen === "playtest") return <PlaytestScreen key={name} id={name} games={games} />;
  if (screen === "playtests") return <FindingsScreen key={name} id={name} />;
  return undefined;
}
