//! Keeping the orders true when what they are for has gone.

use super::{Change, Rows};
use crate::{Layout, Order};

/// Lets `change` take out or replace parts of each order. One that it leaves with nothing to do goes.
pub(super) fn amended(layout: &Layout, change: impl Fn(&mut Order)) -> Change {
    let kept = layout.orders.iter().filter_map(|old| {
        let mut order = old.clone();
        change(&mut order);
        (order == *old || !order.is_idle()).then_some(order)
    });
    Change::Orders(Rows::between(&layout.orders, &Vec::from_iter(kept)))
}
