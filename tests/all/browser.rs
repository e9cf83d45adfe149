//! The pages that players take away, tapped in headless Chromium at a phone's size.

use std::io::Write;
use std::process::Command;

use crate::secrecy::design;
use crate::support::{Folder, Table};

/// It puts the page in a frame of 390 by 844. A tap goes to whatever is on top at that spot, as a finger's would.
const HAND: &str = r#"<iframe src="page.html" style="width:390px;height:844px;border:0"></iframe><pre></pre><script>
const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument.querySelector(selector);
const tap = (selector) => {
  find(selector).scrollIntoView({ block: "center", inline: "center" });
  const box = find(selector).getBoundingClientRect();
  frame.contentDocument.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
};
let loads = 0;
frame.onload = () => {
  if (loads++ == 0) { TAPS; frame.contentWindow.location.reload(); return; }
  const tolls = [...frame.contentDocument.querySelectorAll(".toll")].map((toll) => toll.textContent);
  const fits = frame.contentDocument.documentElement.scrollWidth <= 390;
  document.querySelector("pre").textContent = encodeURIComponent([`fits: ${fits}`, ...tolls, find("textarea").value].join("\n"));
};
</script>"#;

/// What the page holds after the taps and a reload.
fn tapped(folder: &Folder, browser: &str, taps: &[&str]) -> String {
    let taps: Vec<String> = taps.iter().map(|selector| format!("tap(`{selector}`)")).collect();
    folder.write("hand.html", HAND.replace("TAPS", &taps.join(";")));
    let mut command = Command::new(browser);
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
        --disable-sync --allow-file-access-from-files --window-size=600,1000 --virtual-time-budget=5000 --dump-dom";
    command.args(flags.split_whitespace()).arg(format!("--user-data-dir={}", folder.path("profile").display()));
    // As root it will not start otherwise.
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    let page = command.args(is_root.then_some("--no-sandbox")).arg(folder.path("hand.html")).output().unwrap().stdout;
    let page = String::from_utf8(page).unwrap();
    let mut parts = page.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    parts.for_each(|part| {
        bytes.extend([u8::from_str_radix(&part[..2], 16).unwrap()].into_iter().chain(part[2..].bytes()))
    });
    String::from_utf8(bytes).unwrap()
}

#[test]
fn orders_and_a_result_are_tapped_on_a_phone_and_taken_back() {
    let is_there = |name: &&str| Command::new(name).arg("--version").output().is_ok_and(|run| run.status.success());
    let Some(browser) = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(is_there) else {
        // Not by `eprintln`, which the test runner would swallow.
        return writeln!(std::io::stderr(), "Skipped the browser test: Chromium is not installed.").unwrap();
    };
    let name = "A <b>\"&</script>";
    let text = design("sealed", "\n[map.fog]\n")
        .replace("name = \"A\"", &format!("name = '{name}'"))
        .replace("place = \"east\"", "place = \"ford\"");
    let table = Table::designed(&text, None);
    let folder = &table.folder;
    folder.json("dispatch war.adjutant blue -o page.html");
    assert!(!folder.text("page.html").contains(name) && !folder.text("page.html").contains("://"));
    let orders = tapped(folder, browser, &["#map button", "[aria-label='Attack Ford']"]);
    assert!(orders.contains("fits: true") && orders.contains(&format!("{name}: attack Ford")), "{orders}");
    folder.write("orders.txt", orders);
    folder.json("orders war.adjutant blue orders.txt");
    folder.json("do war.adjutant --as red halt");

    folder.json("print pack war.adjutant -o page.html");
    let hit = "[data-line^='5.'] .hit";
    let result = tapped(folder, browser, &[hit, hit, "[data-line^='1.'] .hit", "[value*='attacker']"]);
    // Each has 8 SP, and breaks at 4.
    assert!(result.contains("fits: true\n3 from breaking (points)\n2 from breaking (points)"), "{result}");
    folder.write("result.txt", result);
    folder.json("result war.adjutant result.txt");
    let battle = &folder.json("status war.adjutant")["battles"][0];
    assert_eq!(
        serde_json::json!([battle["result"], battle["attacker_lost"], battle["defender_lost"]]),
        serde_json::json!(["attacker", 1, 2])
    );
    folder.refused("result war.adjutant result.txt", &[]);
}
