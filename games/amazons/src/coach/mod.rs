//! Why a turn is good or bad, and puzzles.

use quadrille_core::Teacher;

pub(crate) const TEACHER: &dyn Teacher = &AmazonsTeacher;

struct AmazonsTeacher;

impl Teacher for AmazonsTeacher {}
