use blockfall_kit::{Control, Event, Key, Menu, MouseButton, PadButton, Point, Rect, Response, Widget};

const VIEW: Rect = Rect::new(200.0, 100.0, 400.0, 120.0);

/// Two entries on the left; on the right two steppers side by side, over a list that scrolls.
fn widgets() -> Vec<Widget<u32>> {
    let mut widgets = vec![
        Widget::entry(0, Rect::new(0.0, 0.0, 150.0, 40.0), "Play"),
        Widget::entry(1, Rect::new(0.0, 50.0, 150.0, 40.0), "Quit"),
        Widget::stepper(2, Rect::new(200.0, 0.0, 190.0, 40.0), "Mode"),
        Widget::stepper(3, Rect::new(410.0, 0.0, 190.0, 40.0), "Level"),
    ];
    let row =
        |id: u32| Widget::slider(id, VIEW.row((id - 4) as f32 * 50.0, 40.0), 0.0, "0").scrolling().enabled(id != 6);
    widgets.extend((4..12).map(row));
    widgets
}

fn path<C: Into<Control>>(from: u32, controls: impl IntoIterator<Item = C>) -> Vec<u32> {
    let mut menu = Menu::new(from).scrolling(VIEW);
    let step = |control: C| {
        menu.event(&Event::Pressed(control.into()), &widgets());
        menu.focus()
    };
    controls.into_iter().map(step).collect()
}

fn click(menu: &mut Menu<u32>, x: f32, y: f32) -> Option<Response<u32>> {
    menu.event(&Event::PointerPressed(Point::new(x, y), MouseButton::Left), &widgets())
}

#[test]
fn a_column_wraps_round() {
    assert_eq!(path(0, [Key::Down, Key::Down, Key::Up]), [1, 0, 1]);
}

#[test]
fn down_reaches_every_enabled_widget_beside_and_out_of_view() {
    assert_eq!(path(0, [PadButton::Right]), [2]);
    assert_eq!(path(2, [PadButton::Down; 9]), [3, 4, 5, 7, 8, 9, 10, 11, 2]);
    assert_eq!(path(5, [Key::Up; 3]), [4, 3, 2]);
}

#[test]
fn the_mouse_steps_slides_and_scrolls() {
    let mut menu = Menu::new(0).scrolling(VIEW);
    assert_eq!(click(&mut menu, 10.0, 60.0), Some(Response::Chosen(1)));
    assert_eq!(click(&mut menu, 210.0, 20.0), Some(Response::Stepped(2, -1)));
    assert_eq!(click(&mut menu, 380.0, 20.0), Some(Response::Stepped(2, 1)));
    assert_eq!(click(&mut menu, 300.0, 270.0), None, "it is out of view");
    menu.event(&Event::Scrolled(100.0), &widgets());
    assert_eq!(click(&mut menu, 205.0, 200.0), Some(Response::Slid(11, 0.0)));
    assert_eq!(menu.event(&Event::PointerMoved(Point::new(900.0, 0.0)), &widgets()), Some(Response::Slid(11, 1.0)));
}

#[test]
fn a_held_enter_chooses_once() {
    assert_eq!(Menu::new(0).event(&Event::Repeated(Key::Enter.into()), &widgets()), None);
}
