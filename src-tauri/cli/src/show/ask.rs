use tidings_engine::api::{Claim, Reply, Support};

use crate::output::{BOLD, DIM, Text, local};

pub fn reply(reply: &Reply) -> Text {
    let Some(answer) = &reply.answer else {
        return Text::from(t!("Not known. No claim in the ledger answers that."));
    };
    let (mut text, mut claims) = (Text::default(), reply.claims.iter());
    text.styled(BOLD, answer);
    if let Some(model) = &reply.model {
        text.styled(BOLD, t!("\nConcluded by {model} from", model));
    } else if let Some(best) = claims.next() {
        provenance(&mut text, best);
        if claims.len() > 0 {
            text.styled(BOLD, t!("\nRelated"));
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
        let until = was.until.map_or(String::new(), |at| t!(" until {}", local(at)));
        text.line(t!("  Was{until}: {}", until, was.cited.statement));
    }
    let (Claim { cited, since, .. }, watch) = (&claim.claim, &claim.watch);
    let place = if cited.link.is_some() {
        cited.place()
    } else {
        t!("{} in {source}", cited.place(), source)
    };
    let (id, since) = (cited.claim, local(*since));
    text.styled(
        DIM,
        t!("  {place}, watch “{watch}”, claim {id}, since {since}", place, watch, id, since),
    );
}
