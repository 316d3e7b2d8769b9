use std::collections::{HashMap, HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let letter = |word| if word == "D" { 1 } else { 3 };
    let mut words = text.split_whitespace().map(|word| word.parse().unwrap_or(letter(word)));
    let mut next = || -> i32 { words.next().unwrap() };
    let n = next();
    let mut apples: HashSet<_> = (0..next()).map(|_| (next(), next())).collect();
    let turns: HashMap<_, _> = (0..next()).map(|_| (next(), next())).collect();
    let (mut body, mut heading) = (VecDeque::from([(1, 1)]), 0);
    for time in 1.. {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][heading as usize];
        let head = (body[0].0 + down, body[0].1 + right);
        if head.0.min(head.1) < 1 || head.0.max(head.1) > n || body.contains(&head) {
            return println!("{time}");
        }
        body.push_front(head);
        if !apples.remove(&head) {
            body.pop_back();
        }
        heading = (heading + turns.get(&time).unwrap_or(&0)) % 4;
    }
}
