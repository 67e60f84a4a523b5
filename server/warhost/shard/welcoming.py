"""All that a socket needs to start from, when it joins and again when an edit outdates that."""

from warhost.core.schema import TICKS_PER_S
from warhost.directing.characters import shown
from warhost.shard.office import Office
from warhost.shard.post import Post
from warhost.shard.roster import Avatar
from warhost.shard.session import Session
from warhost_protocol import VERSION
from warhost_protocol.mirror import Mirror

WELCOMES_A_TICK = 50


class Usher:
    def __init__(self, office: Office, post: Post) -> None:
        self._board, self._roster, _, self._minutes, self._directory = office
        self._post = post
        self._outdated: dict[Session, None] = {}

    def seat(self, session: Session, avatar: Avatar) -> None:
        join = session.join
        session.catalogue, self._board.acks[avatar.row] = join.catalogue, 0
        self._board.tally.joins += 1
        self._welcome(session, avatar)
        session.stop_waiting()
        if join.news:
            self._post.subscribe(session, join.news_after, join.history)

    def _welcome(self, session: Session, avatar: Avatar) -> None:
        board, (simulation, views, catalogue) = self._board, self._board.stage
        self._roster.attach(avatar, session)
        views.reset(avatar.row)
        board.express_until[avatar.row] = 0
        session.mirror = Mirror(catalogue.entries) if session.join.format == "json" else None
        session.send(
            {
                "type": "welcome",
                "protocol": VERSION,
                "id": avatar.id,
                "name": avatar.name,
                "resume": session.resume,
                "shard": self._directory.shard,
                "doors": self._directory.doors,
                "tick": simulation.world.tick,
                "tick_rate": TICKS_PER_S,
                "history": self._post.history,
                "catalogue": catalogue.digest,
                "sheet": shown(simulation.players.sheets[avatar.id]),
                **simulation.story.journal(avatar.id),
            }
        )
        self.describe_world(session)

    def describe_world(self, session: Session) -> None:
        if session.catalogue != (catalogue := self._board.stage.catalogue).digest:
            session.outbox += catalogue.frames
            session.outbox += catalogue.scenery if session.join.scenery else ()
            session.catalogue = catalogue.digest

    def outdate(self, avatar: Avatar) -> None:
        """It gets no snapshots until its turn comes, since all at once would stall a tick."""
        if avatar.session:
            self._outdated[avatar.session], self._roster.is_watching[avatar.row] = None, False

    def welcome_some_again(self) -> None:
        for session in list(self._outdated)[:WELCOMES_A_TICK]:
            del self._outdated[session]
            if (avatar := session.avatar) and avatar.saved_by > self._minutes.saved_batch:
                self._outdated[session] = None
            elif avatar and session.is_open:
                self._welcome(session, avatar)
