//! Why a row needs a person. It may name other students, so nothing for a student is made from it.

#[derive(Debug, Clone)]
pub struct Concern {
    pub why: String,
    pub remedy: Remedy,
}

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    ExportAgain,
    Join,
    ChangeTheLine,
    GiveDays,
    GradeAgain,
    GiveAMark,
    Review,
    FindTheTeam,
    AskTheStudent,
}

impl Remedy {
    pub fn because(self, why: impl Into<String>) -> Concern {
        Concern {
            why: why.into(),
            remedy: self,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Remedy::ExportAgain => {
                "Take a fresh export, and give it to the grader without saving it in a spreadsheet."
            }
            Remedy::Join => {
                "On the owner's line of the adjustments, put the work's id or name under `same_as`."
            }
            Remedy::ChangeTheLine => {
                "Look at the new work. Then clear the line's `score`, `file`, `late` and \
                 `days_late`, or change them. To keep them as they are, change its `reason`."
            }
            Remedy::FindTheTeam => {
                "For a teammate, put the id that the work has under `same_as`. Give a `score` only \
                 to someone in no team, since one row can set the whole team's mark."
            }
            Remedy::GiveDays => "Give `days_late` in the adjustments.",
            Remedy::GradeAgain => "Mend the cause and grade again, or give a `score`.",
            Remedy::GiveAMark => "Give a `score` or a `file` in the adjustments.",
            Remedy::Review => "The score stands, unless you give another in the adjustments.",
            Remedy::AskTheStudent => {
                "Nothing is uploaded until you give a `file`, or a `score` such as 0."
            }
        }
    }
}
