//! The keyboard's focus: where it starts, how it is shown, and how lists and menus follow it.

use egui::containers::menu::MenuState;
use egui::{Context, Id, Key, Modifiers, Popup, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::theme::{palette, rgb};

/// Why Tab should start at a control. Of those on the screen, the first of the highest kind gets it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Call {
    /// The screen's usual answer.
    Usual,
    /// A counter or a unit that can act.
    Piece,
    /// Somewhere that the piece in hand can go, or something that it can attack.
    Aim,
}

/// What the controls have said in one frame.
#[derive(Clone, Copy, Default)]
struct Frame {
    caller: Option<(Call, Id)>,
    is_piece_picked: bool,
    /// The list that Page Up and Page Down should move: one that has the focus, or else the largest.
    list: Option<((bool, f32), Id)>,
}

#[derive(Clone, Copy, Default)]
struct FocusTrail {
    now: Frame,
    before: Frame,
    focused: Option<Id>,
    /// The last control outside a menu to have had the focus.
    opener: Option<Id>,
}

fn trail<T>(context: &Context, use_it: impl FnOnce(&mut FocusTrail) -> T) -> T {
    context.data_mut(|data| use_it(data.get_temp_mut_or_default(Id::unique("focus"))))
}

fn focused(context: &Context) -> Option<Response> {
    context.read_response(context.memory(|memory| memory.focused())?)
}

fn is_pressed_by_key(response: &Response) -> bool {
    response.clicked() && response.ctx.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space))
}

/// Part of a map can always be clicked, but Tab stops at it only if that would do something.
pub fn sense(call: Option<Call>) -> Sense {
    match call {
        Some(Call::Piece) => Sense::click_and_drag(),
        Some(_) => Sense::click(),
        None => Sense::CLICK,
    }
}

pub fn invite(response: &Response, call: Option<Call>) {
    let is_reachable = || response.enabled() && response.ctx.memory(|all| all.allows_interaction(response.layer_id));
    let Some(call) = call.filter(|_| is_reachable()) else { return };
    let is_picked = call == Call::Piece && is_pressed_by_key(response);
    trail(&response.ctx, |trail| {
        trail.now.is_piece_picked |= is_picked;
        if trail.now.caller.is_none_or(|(best, _)| call > best) {
            trail.now.caller = Some((call, response.id));
        }
    });
}

/// For when the question changes, since whatever took the place of the control would inherit its focus.
pub fn release(context: &Context) {
    context.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
}

/// Goes last inside a scrolling area, to keep the focus in view and to turn its pages.
pub fn follow(ui: &Ui) {
    let context = ui.ctx();
    let content = ui.min_rect();
    let view = ui.clip_rect();
    let is_within = |own: &Response| {
        let is_clipped_here = view.contains_rect(own.rect) || own.interact_rect != own.rect;
        own.layer_id == ui.layer_id() && content.expand(1.0).contains_rect(own.rect) && is_clipped_here
    };
    let own = focused(context).filter(is_within);
    let last = trail(context, |trail| *trail);
    if let Some(own) = own.as_ref().filter(|own| last.focused != Some(own.id)) {
        ui.scroll_to_rect(own.rect, None);
    }
    if content.height() <= view.height() || !ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        return;
    }
    let id = ui.scope_id();
    let rank = (own.is_some(), view.height() * content.width());
    if last.now.list.is_none_or(|(best, _)| rank > best) {
        trail(context, |trail| trail.now.list = Some((rank, id)));
    }
    for (key, pages) in [(Key::PageUp, 0.9), (Key::PageDown, -0.9)] {
        let is_paged = last.before.list.is_some_and(|(_, paged)| paged == id);
        if is_paged && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            ui.scroll_with_delta(vec2(0.0, pages * view.height()));
        }
    }
}

/// Goes last in a frame.
pub fn settle(ui: &Ui) {
    let context = ui.ctx();
    let FocusTrail { now, before, focused: was_focused, mut opener } = trail(context, |trail| *trail);
    let own = focused(context);
    let is_first_tab = was_focused.is_none() && ui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift);
    let mut next =
        now.caller.filter(|&(call, _)| is_first_tab || call == Call::Aim && before.is_piece_picked).map(|(_, id)| id);
    match &own {
        // egui shuts a menu on a click, but not on Enter.
        Some(own) if is_in_menu(own) => {
            if is_pressed_by_key(own) && MenuState::is_deepest_open_sub_menu(context, own.layer_id.id) {
                Popup::close_all(context);
                next = opener;
            }
        }
        _ => opener = own.as_ref().map(|own| own.id),
    }
    let focused = own.as_ref().map(|own| own.id);
    trail(context, |trail| *trail = FocusTrail { now: Frame::default(), before: now, focused, opener });
    match (next, own) {
        (Some(next), _) => {
            ui.memory_mut(|memory| memory.request_focus(next));
            context.request_repaint();
        }
        (_, Some(own)) if own.has_focus() && !context.text_edit_focused() => ring(ui, &own),
        _ => {}
    }
}

fn is_in_menu(response: &Response) -> bool {
    let dialog = response.ctx.memory(|memory| memory.top_modal_layer());
    Popup::is_any_open(&response.ctx)
        && response.layer_id.order == egui::Order::Foreground
        && Some(response.layer_id) != dialog
}

/// In two colours, so that it shows on paper, on gold and on a counter.
fn ring(ui: &Ui, response: &Response) {
    let palette = palette(ui);
    let painter = ui.ctx().layer_painter(response.layer_id);
    if response.interact_rect.is_positive() {
        for (width, colour) in [(5.0, palette.panel), (2.5, palette.ink)] {
            let stroke = Stroke::new(width, rgb(colour));
            painter.rect_stroke(response.interact_rect.expand(1.5), 4, stroke, StrokeKind::Middle);
        }
    }
}
