//! Why a turn is good or bad, and puzzles.

use quadrille_core::Teacher;

pub(crate) const TEACHER: &dyn Teacher = &SoccerTeacher;

struct SoccerTeacher;

impl Teacher for SoccerTeacher {}
