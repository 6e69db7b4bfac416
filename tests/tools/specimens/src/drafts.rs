//! Generates student files at random, from a seed. Tests use them to check rules that must hold for
//! any file, such as that one slip costs only its own step.

use common::{PerStep, Step};

const STRUCT: &str = "#[derive(Debug, Clone)]
pub struct EightPuzzle {
    board: [[char; 3]; 3],
    empty_row: usize,
    empty_column: usize,
    moves: u32,
}
";
/// Two helper functions that the bodies in `styles.txt` call. `ON_BOARD` and `FILLED` are
/// placeholders, which a pair from `HELPER_NAMES` replaces.
const HELPERS: &str = "fn ON_BOARD(row: i32, column: i32) -> bool {
    (0..3).contains(&row) && (0..3).contains(&column)
}
fn FILLED(tiles: [u32; 9]) -> [[char; 3]; 3] {
    let symbol = |tile| char::from_digit(tile, 10).filter(|_| tile > 0).unwrap_or(' ');
    std::array::from_fn(|row| std::array::from_fn(|column| symbol(tiles[row * 3 + column])))
}
";
/// Pairs of names for a generated file's two helper functions. Some are deliberately the same as a
/// step's name or a name in the test code that is compiled with a student's file, since such a
/// clash must not change a mark.
const HELPER_NAMES: [[&str; 2]; 4] = [
    ["on_board", "filled"],
    ["empty", "new"],
    ["stand_in", "with"],
    ["fields", "reset"],
];
/// Comments to scatter through a file. Each could mislead a tool that mistook it for code, or for a
/// comment that was handed out with the assignment.
const COMMENTS: [&str; 5] = [
    "// done }",
    "// it's \"fine",
    "/* pub fn empty(&mut self) { */",
    "// This method is given. Read it, but leave it as it is.",
    "// #![deny(warnings)] todo!()",
];

/// A small random number generator. The same seed always gives the same choices, so that a failing
/// test can be repeated.
pub struct Dice(u64);

impl Dice {
    pub fn seeded(seed: u64) -> Dice {
        Dice(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// A random number from 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// A mistake that can be planted in one method of a generated file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    /// The method compiles but is wrong. Its body in `styles.txt` marks each place for a mistake as
    /// `«RIGHT¦WRONG»`, and the number says which place, counting from 0, gets the wrong code.
    Logic(usize),
    Unwritten,
    Panic,
    CallsItself,
    WrongType,
    UnknownName,
    LostBrace,
    ExtraBrace,
    LostQuote,
    ChangedHeader,
    Missing,
}

/// A mistake that can be planted outside the methods of a generated file. It must cost no step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    NameOnTop,
    UseWithoutSemicolon,
    UseDeleted,
    FieldChanged,
    StructDeleted,
    PastedUnderTheStarter,
}

/// The recipe for a generated file: a body for each method, and the mistakes to plant.
/// [`Draft::text`] turns the recipe into Rust.
#[derive(Debug, Clone)]
pub struct Draft {
    bodies: PerStep<String>,
    pub flaws: PerStep<Option<Flaw>>,
    pub damage: Option<Damage>,
    /// The seed for choices that must not affect the mark: comments, spacing, the order of the
    /// methods and the helpers' names. `None` gives a plain layout.
    pub layout_seed: Option<u64>,
}

impl Draft {
    /// The recipe for a file with no mistakes, in which each method's body is drawn at random from
    /// `styles.txt`.
    pub fn right(dice: &mut Dice) -> Draft {
        let styles = crate::table(include_str!("styles.txt"));
        let mut body = |step: Step| {
            let prefix = format!("{} |", step.name());
            let for_step: Vec<_> = styles
                .iter()
                .filter(|(heading, _)| heading.starts_with(&prefix))
                .collect();
            let (_, body) = dice.pick(&for_step);
            body.trim_end().to_string()
        };
        let mut bodies = PerStep::from_fn(&mut body);
        // If `new` and `reset` each called the other, neither would return, so draw `reset` again.
        while bodies[Step::New].contains("reset(") && bodies[Step::Reset].contains("new(") {
            bodies[Step::Reset] = body(Step::Reset);
        }
        Draft {
            bodies,
            flaws: PerStep::default(),
            damage: None,
            layout_seed: None,
        }
    }

    /// Plants a random flaw in a step that has none yet, and returns that step.
    pub fn spoil(&mut self, dice: &mut Dice) -> Step {
        use Flaw::*;
        let step = dice.pick(&self.steps_without_a_flaw());
        let others = [
            Unwritten,
            Panic,
            CallsItself,
            WrongType,
            UnknownName,
            LostBrace,
            ExtraBrace,
            LostQuote,
            ChangedHeader,
            Missing,
        ];
        self.flaws[step] = Some(match dice.below(2) {
            0 => Logic(dice.below(self.bodies[step].matches('«').count())),
            _ => dice.pick(&others),
        });
        step
    }

    /// With a chance of one in three, plants a random mistake outside the methods.
    pub fn maybe_damage(&mut self, dice: &mut Dice) {
        use Damage::*;
        let damage = dice.pick(&[
            NameOnTop,
            UseWithoutSemicolon,
            UseDeleted,
            FieldChanged,
            StructDeleted,
            PastedUnderTheStarter,
        ]);
        self.damage = (dice.below(3) == 0).then_some(damage);
    }

    pub fn steps_without_a_flaw(&self) -> Vec<Step> {
        let steps = Step::ALL.into_iter();
        steps.filter(|&step| self.flaws[step].is_none()).collect()
    }

    pub fn text(&self) -> String {
        let mut layout_dice = self.layout_seed.map(Dice::seeded);
        let mut order = Step::ALL[..8].to_vec();
        let mut names = HELPER_NAMES[0];
        if let Some(dice) = &mut layout_dice {
            dice.shuffle(&mut order);
            names = dice.pick(&HELPER_NAMES);
        }
        let methods: String = order.into_iter().map(|step| self.method(step)).collect();
        let text = format!(
            "use std::fmt;\n{STRUCT}impl EightPuzzle {{\n{methods}}}\n\
             impl fmt::Display for EightPuzzle {{\n{}}}\n{HELPERS}",
            self.method(Step::Display)
        );
        let text = self.damaged(
            text.replace("ON_BOARD", names[0])
                .replace("FILLED", names[1]),
        );
        match &mut layout_dice {
            Some(dice) => laid_out(&text, dice),
            None => text,
        }
    }

    fn method(&self, step: Step) -> String {
        let mut header = step.header().to_string();
        let mut body = with_choice(&self.bodies[step], self.flaws[step]);
        match self.flaws[step] {
            None | Some(Flaw::Logic(_)) => {}
            Some(Flaw::Unwritten) => body = "todo!()".into(),
            Some(Flaw::Panic) => body.insert_str(0, "\"x\".parse::<u32>().unwrap();\n"),
            Some(Flaw::CallsItself) => body = call_of_itself(step),
            Some(Flaw::WrongType) => body.insert_str(0, "let n: u32 = 'n';\n"),
            Some(Flaw::UnknownName) => body.insert_str(0, "int n = count;\n"),
            Some(Flaw::LostBrace) => body.insert_str(0, "if true {\n"),
            Some(Flaw::ExtraBrace) => body.insert_str(0, "}\n"),
            Some(Flaw::LostQuote) => body.insert_str(0, "println!(\"here);\n"),
            Some(Flaw::ChangedHeader) => header = header.replacen(')', ", extra: u8)", 1),
            Some(Flaw::Missing) => return String::new(),
        }
        let body = body.replace('\n', "\n        ");
        format!("    {header} {{\n        {body}\n    }}\n")
    }

    fn damaged(&self, text: String) -> String {
        match self.damage {
            None => text,
            Some(Damage::NameOnTop) => format!("Student 01, lab 8\n{text}"),
            Some(Damage::UseWithoutSemicolon) => text.replace("use std::fmt;", "use std::fmt"),
            Some(Damage::UseDeleted) => text.replace("use std::fmt;", ""),
            Some(Damage::FieldChanged) => text.replace("moves: u32,", "moves: i64,"),
            Some(Damage::StructDeleted) => text.replace(STRUCT, ""),
            Some(Damage::PastedUnderTheStarter) => crate::untouched() + &text,
        }
    }
}

/// Resolves each `«RIGHT¦WRONG»` in a body from `styles.txt` to its right side. If `flaw` is
/// `Logic(n)`, choice number `n` takes its wrong side.
fn with_choice(body: &str, flaw: Option<Flaw>) -> String {
    let pieces = body.split(['«', '»']).enumerate();
    let chosen = pieces.map(|(index, piece)| match piece.split_once('¦') {
        Some((_, wrong)) if flaw == Some(Flaw::Logic(index / 2)) => wrong,
        Some((right, _)) => right,
        None => piece,
    });
    chosen.collect()
}

/// A body for the step's method that calls the same method again, and so overflows the stack.
fn call_of_itself(step: Step) -> String {
    let arguments = match step {
        Step::GameWon | Step::GetMoves => "self",
        Step::New => "tiles",
        Step::Reset => "self, tiles",
        Step::Display => return "write!(f, \"{self}\")".into(),
        _ => "self, row, column",
    };
    format!("Self::{}({arguments})", step.name())
}

/// The same code with a random style of indentation, and with comments and blank lines scattered
/// between its lines.
fn laid_out(text: &str, dice: &mut Dice) -> String {
    let indent = dice.pick(&["    ", "  ", "\t", ""]);
    let line = |line: &str| {
        let code = line.trim_start();
        let margin = indent.repeat((line.len() - code.len()) / 4);
        match dice.below(8) {
            0 => format!("{margin}{}\n{margin}{code}\n", dice.pick(&COMMENTS)),
            1 => format!("\n{margin}{code}  \n"),
            _ => format!("{margin}{code}\n"),
        }
    };
    text.lines().map(line).collect()
}
