//! Going from one run to another, and back.

use slope7_debug::Session;

use super::Viewer;
use crate::RomInfo;
use crate::player::Player;
use crate::undo::Run;

impl Viewer {
    /// Goes on with `session`, as paused or playing as before. Returns the run that it replaces.
    pub(super) fn switch_session(&mut self, info: RomInfo, session: Session) -> Option<Run> {
        self.finish_recording();
        self.replay = None;
        let (is_debugging, was_paused) = (self.is_debugging(), self.is_paused());
        let watched = self.watched().map(Into::into);
        let (player, old) = match self.player.take() {
            Some(mut player) => {
                let (info, session) = player.replace(info, session);
                (self.player.insert(player), Some(Run { info, session, was_paused, watched }))
            }
            None => {
                let player = self.player.insert(Player::new(info, session));
                player.transport.set_paused(is_debugging);
                (player, None)
            }
        };
        player.transport.is_debugging = is_debugging;
        *player.transport.hd() = self.hd;
        self.debugger.attach(&mut player.transport, &player.info.settings_key);
        old
    }

    /// Does [`Self::switch_session`] so that it can be undone, which `message` then says.
    pub(super) fn replace_run(&mut self, info: RomInfo, session: Session, message: Option<&str>) {
        if let Some(old) = self.switch_session(info, session) {
            self.undo_history.push(old);
            message.inspect(|message| self.tell(&format!("{message}. Ctrl+Z goes back")));
        }
    }

    /// Powers on with the newest build, even one that is still being replayed.
    pub(super) fn reset(&mut self) {
        let newest = self.replay.take().map(|it| it.info).or(self.player.as_ref().map(|it| it.info.clone()));
        if let Some(info) = newest {
            let session = Session::new(&info.rom);
            self.replace_run(info, session, Some("Reset"));
        }
    }

    pub(super) fn undo(&mut self, is_redo: bool) {
        let Some(Run { info, session, was_paused, watched }) = self.undo_history.take(is_redo) else {
            return self.tell(if is_redo {
                "There is nothing to redo"
            } else {
                "There is no reset or load to undo"
            });
        };
        let is_same_build = self.replay.is_none()
            && self.player.as_ref().is_some_and(|player| player.info.rom.bytes() == info.rom.bytes());
        self.notices.clear_toasts();
        self.tell(&format!("Back in {} at frame {}", info.name, session.machine().frames()));
        if let Some(left) = self.switch_session(info, session) {
            self.undo_history.keep_left(left, is_redo);
        }
        self.player.iter_mut().for_each(|player| player.transport.set_paused(was_paused));
        // A new watch starts with a build, which brings in whatever has been saved meanwhile.
        if !is_same_build || self.watched() != watched.as_deref() {
            self.watch(watched.as_deref());
        }
    }
}
