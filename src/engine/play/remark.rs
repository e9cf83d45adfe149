//! The player's own line on a result that he is entering, and the unit that he picks out.

use super::Step;
use crate::engine::battle::Remark;
use crate::engine::fault::{Result, refuse};
use crate::engine::text::tidy;

const LONGEST_LINE: usize = 500;

impl Step {
    pub fn remark(&mut self, remark: Remark) -> Result<()> {
        let fighting = self.position.whole.fighting.as_mut();
        let Some((form, battle)) = fighting.and_then(|fighting| Some((fighting.form.as_mut()?, &fighting.battle)))
        else {
            refuse!("No result is being entered. For a battle that is on record, add a note or rewrite its story.")
        };
        let line = tidy(&remark.line);
        if line.chars().count() > LONGEST_LINE {
            refuse!("Your line may have {LONGEST_LINE} letters at most. Put the rest in a note on the battle.");
        } else if remark.mention.is_some_and(|unit| battle.engagement.is_blank(unit)) {
            refuse!("There is no such unit in this battle.");
        }
        form.remark = Remark { line, ..remark };
        Ok(())
    }
}
