//! The one place that decides who sees which rank.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Junqi, Kind, Observation, PieceId, Side, Visibility, layout, position};
use crate::rules::{Piece, Scene, Viewer};

impl Junqi {
    fn visible_kind(&self, viewer: Viewer, piece: PieceId) -> Option<Kind> {
        let (owner, kind) = (piece.side(), self.world.kind(piece));
        let sees_army = match (viewer, self.visibility) {
            (Viewer::Omniscient, _) | (_, Visibility::Open) => true,
            (Viewer::Seat(seat), Visibility::Partner) => seat == owner.seat() || seat == owner.opposite().seat(),
            (Viewer::Seat(seat), Visibility::Hidden) => seat == owner.seat(),
            (Viewer::Spectator, _) => false,
        };
        (sees_army || (kind == Kind::Flag && self.world.field.flag_revealed[owner.index()])).then_some(kind)
    }

    pub(super) fn observation(&self, side: Side) -> Observation {
        let mut known = [None; PieceId::COUNT];
        for piece in self.world.field.sides().flat_map(PieceId::army) {
            known[piece.index()] = self.visible_kind(Viewer::Seat(side.seat()), piece);
        }
        Observation {
            side,
            start: self.start.clone(),
            from_layouts: self.from_layouts,
            history: self.history.clone(),
            field: self.world.field.clone(),
            known,
        }
    }

    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let field = &self.world.field;
        let symbol = |piece: PieceId| self.visible_kind(viewer, piece).map_or('?', Kind::symbol);
        let position = if self.from_layouts && self.history.is_empty() {
            let rows = |side: Side| {
                if field.is_in[side.index()] { layout::rows(PieceId::army(side).map(symbol)) } else { "-".into() }
            };
            field.sides().map(rows).join(" ")
        } else {
            position::write(field, symbol)
        };
        let pieces = field.sides().flat_map(|side| field.pieces(side)).map(|(piece, station)| {
            (
                station.point(),
                Piece { seat: piece.side().seat(), piece: self.visible_kind(viewer, piece).map(Kind::id) },
            )
        });
        Scene { position, board: pieces.collect(), details: self.details() }
    }

    /// The same for every viewer.
    fn details(&self) -> Value {
        let field = &self.world.field;
        let battles = (1..).zip(&self.history).filter_map(|(ply, step)| {
            let fight = step.fight?;
            Some(json!({
                "ply": ply,
                "move": step.action.to_string(),
                "attacker": fight.attacker.side().seat(),
                "defender": fight.defender.side().seat(),
                "outcome": fight.battle,
            }))
        });
        let standing =
            field.sides().filter(|side| field.flag_revealed[side.index()]).filter_map(|side| self.world.flag(side));
        let shown = self.history.iter().filter_map(|step| step.fight).flat_map(|fight| fight.revealed).flatten();
        json!({
            "quiet": field.quiet,
            "passes": field.sides().map(|side| (side.seat().name(), field.passes[side.index()])).collect::<Value>(),
            "battle": self.history.last().and_then(|step| step.fight).map(|fight| fight.battle),
            "battles": battles.collect::<Value>(),
            "revealed": shown.chain(standing).map(|(flag, station)| (flag.side().seat().name(), station.to_string())).collect::<Value>(),
            "eliminated": self.eliminated.iter().map(|(seat, reason)| json!({ "seat": seat, "reason": reason })).collect::<Value>(),
        })
    }
}
