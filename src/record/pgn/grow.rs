//! Grows a tree from the tokens of one game, with a stack of its own for the open variations.

use super::error::{Fault, MAX_MOVES, PgnError};
use super::tokens::{Token, Tokens};
use crate::game::Game;
use crate::record::notation::Notation;
use crate::record::{GameTree, NodeId, Step};

/// The main line, or a variation that is still open.
struct Line<G> {
    /// The node that the next move follows, and its position and ply.
    end: NodeId,
    position: G,
    ply: usize,
    /// The position before the line's latest move, from which a variation of that move starts.
    before: Option<G>,
    /// Whether a comment here precedes the next move, as after a parenthesis.
    awaits_move: bool,
}

/// Adds the tags, moves and notes of `tokens`, whose parentheses match.
pub(super) fn grow<G: Game>(
    tree: &mut GameTree<G>,
    mut tokens: Tokens<'_>,
    notation: Notation,
) -> Result<(), PgnError> {
    let main =
        Line { end: NodeId::ROOT, position: tree.start().clone(), ply: 0, before: None, awaits_move: false };
    let mut growth = Growth { tree, notation, line: main, outer: Vec::new(), waiting: Vec::new() };
    while let Some(token) = tokens.next().map_err(|fault| fault.at(tokens.line))? {
        growth.take(token).map_err(|fault| fault.at(tokens.line))?;
    }
    growth.settle_comments();
    Ok(())
}

struct Growth<'a, G: Game> {
    tree: &'a mut GameTree<G>,
    notation: Notation,
    line: Line<G>,
    outer: Vec<Line<G>>,
    /// Comments for the next move.
    waiting: Vec<String>,
}

impl<G: Game> Growth<'_, G> {
    fn take(&mut self, token: Token<'_>) -> Result<(), Fault> {
        match token {
            Token::Tag(name, value) => self.tree.tags.push(name, &value).map_err(|_| Fault::Tag)?,
            Token::Move(text) => {
                let refuse = |fault| Fault::Move(self.line.ply + 1, fault);
                self.step(Step::Move(self.notation.find(&self.line.position, text).map_err(refuse)?))?;
            }
            Token::Pass => self.step(Step::Pass)?,
            Token::Mark(mark) => self.tree[self.line.end].notes.marks.push(mark),
            Token::Comment(text) => {
                self.waiting.push(text.replace("\r\n", "\n").replace('\r', "\n"));
                if !self.line.awaits_move {
                    self.settle_comments();
                }
            }
            Token::OpenVariation => self.open()?,
            Token::CloseVariation => {
                let inner = std::mem::replace(&mut self.line, self.outer.pop().ok_or(Fault::Variation)?);
                // A variation without moves is a comment on the move before it.
                let last = if inner.before.is_some() { inner.end } else { self.line.end };
                self.tree[last].notes.comments.append(&mut self.waiting);
                self.line.awaits_move = true;
            }
            Token::Number { .. } | Token::Result(_) => {}
        }
        Ok(())
    }

    fn step(&mut self, step: Step<G::Move>) -> Result<(), Fault> {
        let line = &mut self.line;
        line.ply += 1;
        let after = step.after(&line.position).ok_or(Fault::Pass(line.ply))?;
        line.before = Some(std::mem::replace(&mut line.position, after));
        line.end = self.tree.add(line.end, step);
        line.awaits_move = false;
        self.tree[line.end].notes.introduction.append(&mut self.waiting);
        if line.end.index() > MAX_MOVES { Err(Fault::TooLarge) } else { Ok(()) }
    }

    fn open(&mut self) -> Result<(), Fault> {
        let (end, position) =
            self.tree[self.line.end].parent().zip(self.line.before.clone()).ok_or(Fault::Stray)?;
        let variation = Line { end, position, ply: self.line.ply - 1, before: None, awaits_move: true };
        self.outer.push(std::mem::replace(&mut self.line, variation));
        Ok(())
    }

    fn settle_comments(&mut self) {
        self.tree[self.line.end].notes.comments.append(&mut self.waiting);
    }
}
