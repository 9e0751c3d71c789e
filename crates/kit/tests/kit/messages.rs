use std::sync::Arc;
use std::time::Duration;

use blockfall_kit::{App, Canvas, Context, Harness, Inbox, Messages, Scene, Text};

#[test]
fn every_subscriber_sees_one_order_whichever_threads_send() {
    let messages = Messages::new();
    let inboxes = [messages.subscribe::<(u8, u32)>(), messages.subscribe()];
    std::thread::scope(|scope| {
        for (sender, messages) in [(0u8, messages.clone()), (1, messages.clone())] {
            scope.spawn(move || (0..2000u32).for_each(|count| assert_eq!(messages.send((sender, count)), 2)));
        }
    });
    let [first, second] = inboxes.map(|inbox| inbox.read().collect::<Vec<_>>());
    assert_eq!(first, second);
    for sender in [0, 1] {
        assert!(first.iter().filter(|message| message.0 == sender).map(|message| message.1).eq(0..2000));
    }
}

#[test]
fn messages_begin_and_end_with_their_subscriber() {
    let (messages, letter) = (Messages::new(), Arc::new(()));
    messages.send(Arc::clone(&letter));
    let inbox = messages.subscribe::<Arc<()>>();
    messages.send(Arc::clone(&letter));
    assert_eq!(Arc::strong_count(&letter), 2);
    drop(inbox);
    assert_eq!((messages.send(Arc::clone(&letter)), Arc::strong_count(&letter)), (0, 1));
}

#[test]
fn an_answer_sent_while_reading_waits_for_the_next_read() {
    let messages = Messages::new();
    let inbox = messages.subscribe::<u8>();
    messages.send(1u8);
    assert_eq!(inbox.read().map(|number| messages.send(number + 1)).sum::<usize>(), 1);
    assert!(inbox.read().eq([2]));
}

#[test]
fn a_message_from_another_thread_wakes_the_scene() {
    struct Waiting(Option<Inbox<&'static str>>, &'static str);
    impl Scene for Waiting {
        fn enter(&mut self, cx: &mut Context) {
            self.0 = Some(cx.messages().subscribe());
            let messages = cx.messages().clone();
            std::thread::spawn(move || messages.send("loaded"));
        }
        fn update(&mut self, _: &mut Context) {
            self.1 = self.0.iter().flat_map(Inbox::read).last().unwrap_or(self.1);
        }
        fn draw(&self, canvas: &mut Canvas, _: &()) {
            canvas.text(Text::new(self.1), canvas.bounds());
        }
    }
    let mut game = Harness::new(App::new("Waiting"), Waiting(None, "waiting"));
    assert!(game.wait_for_waker(Duration::from_secs(30)) && game.shows("loaded"));
}
