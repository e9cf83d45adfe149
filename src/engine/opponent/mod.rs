//! Computer players, and forecasts made by letting them play.

mod choosing;
mod commander;
mod exact;
mod forecast;
mod quick;
mod strong;
mod table;
mod tally;
mod war;
mod watch;

pub use commander::{Commander, Luck, fight_out};
pub use exact::{PlayStyle, exact};
pub use forecast::forecast;
pub use strong::Playouts;
pub use table::{best_blow, table_choice};
pub use tally::{Forecast, Histogram};
pub use war::{Advice, Motive, advice, best_use, campaign_order};
pub use watch::Watch;
