//! `phrases`: what the diary can say, and the player's additions to it.

use serde_json::json;

use super::reply::{Reply, aligned};
use crate::engine::fault::Result;
use crate::present::prose::PhraseSet;
use crate::storage::files::{change_phrases, home_folder, own_phrases};

#[derive(clap::Args)]
pub struct PhraseArgs {
    /// With none, the sets are listed
    set: Option<String>,
    /// With blanks in square brackets, such as "[winner] carried all before them."
    #[arg(long, value_name = "PHRASE", requires = "set", conflicts_with = "remove")]
    add: Option<String>,
    #[arg(long, value_name = "PHRASE", requires = "set")]
    remove: Option<String>,
}

pub(super) fn phrases(args: PhraseArgs) -> Result<Reply> {
    let Some(set) = args.set.as_deref().map(PhraseSet::find).transpose()? else {
        let rows: Vec<_> = PhraseSet::all().map(|set| vec![set.id.clone(), set.when.clone()]).collect();
        let sets: Vec<_> = PhraseSet::all().map(|set| json!({ "id": set.id, "when": set.when })).collect();
        return Ok(Reply::new(aligned(&rows), json!(sets)));
    };
    let home = home_folder();
    let own = match (args.add, args.remove) {
        (Some(phrase), _) => change_phrases(&home, |own| own.add(set, &phrase))?,
        (_, Some(phrase)) => change_phrases(&home, |own| own.remove(set, &phrase))?,
        _ => own_phrases(&home)?,
    };
    let indented = |phrase: &String| format!("  {phrase}");
    let blanks: Vec<_> =
        set.blanks().into_iter().map(|(name, about)| vec![format!("[{name}]"), about.to_owned()]).collect();
    let mut lines = vec![set.when.clone()];
    lines.extend(set.phrases.iter().map(indented));
    lines.extend((!own.of(set).is_empty()).then(|| "\nYour own".to_owned()));
    lines.extend(own.of(set).iter().map(indented));
    lines.extend((!blanks.is_empty()).then(|| "\nBlanks".to_owned()).into_iter().chain(aligned(&blanks)));
    let names: Vec<&str> = set.blanks().into_iter().map(|(name, _)| name).collect();
    Ok(Reply::new(
        lines,
        json!({ "id": set.id, "when": set.when, "phrases": set.phrases, "own": own.of(set), "blanks": names }),
    ))
}
