use tidings_engine::api::{Claim, Reply, Support};

use crate::output::{BOLD, DIM, Text, local};

pub fn reply(reply: &Reply) -> Text {
    let Some(answer) = &reply.answer else {
        return Text::from("Not known. No claim in the ledger answers that.");
    };
    let (mut text, mut claims) = (Text::default(), reply.claims.iter());
    text.styled(BOLD, answer);
    if let Some(model) = &reply.model {
        text.styled(BOLD, format!("\nConcluded by {model} from"));
    } else if let Some(best) = claims.next() {
        provenance(&mut text, best);
        if claims.len() > 0 {
            text.styled(BOLD, "\nRelated");
        }
    }
    for other in claims {
        text.line(&other.claim.claim.cited.text);
        provenance(&mut text, other);
    }
    text
}

fn provenance(text: &mut Text, Support { claim, source, was }: &Support) {
    if let Some(was) = was {
        let until = was.until.map_or(String::new(), |at| format!(" until {}", local(at)));
        text.line(format!("  Was{until}: {}", was.cited.statement));
    }
    let (Claim { cited, since, .. }, watch) = (&claim.claim, &claim.watch);
    let place =
        if cited.link.is_some() { cited.place() } else { format!("{} in {source}", cited.place()) };
    let (id, since) = (cited.claim, local(*since));
    text.styled(DIM, format!("  {place}, watch “{watch}”, claim {id}, since {since}"));
}
