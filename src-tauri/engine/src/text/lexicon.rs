//! The English and Chinese words that have a role of their own.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::numeral::{self, MONTHS};
use super::token::{Class, stem};

/// Grammar and connective tissue: swapping these does not change what is claimed.
const FILLER: &str = "a an the this that these those it its itself they them their theirs he him \
    his she her hers we us our i me my you your who whom whose which what where when while whilst \
    there here is are was were be been being am has have had having do does did will would shall \
    of in on at to for from by with as into onto upon about around through throughout across via \
    per among amongst amid within toward towards along than then so such also too very just quite \
    really rather however although though yet thus hence therefore moreover furthermore \
    additionally meanwhile because since due if whether both each either other another any own \
    now currently still already longer anymore actually indeed simply please etc \
    eg ie namely well \
    的 地 得 了 着 过 是 在 于 为 为了 将 会 也 都 就 还 又 把 被 对 从 向 给 其 该 这 那 这个 那个 \
    个 之 所 等 已 已经 现 现在 目前 现已 再 仍 仍然 我们 你 您 请 吗 呢 吧 啊 进行 不过 不仅 不但 \
    无论 非常 因此 所以 因为 由于 定于 将于 然而 另外 此外";

/// Words that also begin a new clause.
const CONJUNCTION: &str = "and but or 和 与 及 以及 或 或者 并 并且 且 而 而且 但 但是";

const NEGATION: &str = "not no never none neither nor without cannot nothing nobody non unable \
    不 没 没有 无 未 非 勿 无法";

/// States that end or take back whatever else a sentence says.
const ENDING: &str = "deprecated discontinued cancelled canceled obsolete retired unsupported \
    unavailable revoked postponed suspended withdrawn sunset prohibited banned forbidden \
    弃用 废弃 停止 停用 停售 停服 下线 下架 取消 终止 暂停 撤回 撤销 推迟 延期 搁置 禁止";

const STATUS: &str = "true false yes off enabled disabled allowed permitted supported available \
    required optional mandatory free paid stable unstable beta alpha experimental active inactive \
    open closed public private approved rejected accepted denied pending done blocked resolved \
    unresolved fixed confirmed passed failed online offline draft final included excluded \
    recommended maintained unmaintained archived delayed dropped removed ended expired valid \
    invalid safe unsafe secure insecure affected unaffected vulnerable compatible incompatible \
    include includes exclude excludes supports allows requires \
    unlimited operational degraded eol lts healthy unhealthy reachable unreachable outage \
    正常 异常 故障 宕机 中断 \
    支持 允许 可用 免费 收费 付费 必须 必需 可选 启用 禁用 开启 关闭 开放 上线 稳定 正式 批准 拒绝 \
    通过 失败 成功 完成 推荐 有效 公开 私有 开源 闭源 移除 过期 到期";

/// Words after which "up" and "down" are states.
const LINKING: &str = "is are was were be been s re goes went gone stays stayed remains remained \
    back still now currently again all not";

/// Words that are values although they are not numbers.
const QUANTITY: &str = "hundred thousand million billion trillion half twice double triple dozen \
    monday tuesday wednesday thursday friday saturday sunday hourly daily weekly monthly \
    quarterly yearly annual annually minute minutes hour hours day days week weeks month months year \
    years 每天 每日 每周 每月 每年 today tomorrow yesterday \
    半 百 千 万 亿 今天 明天 昨天 今年 明年 去年 周日 周天 星期日 星期天 上午 下午";

/// Chinese words that only look like a negation or a number.
const PLAIN: &str = "未来 不错 不少 不久 不得不 无数 不同 不断 无线 非洲 一些 一般 一起 一直 一定 一样 一致 统一 唯一 十分 零售";

/// Irregular forms that no stemmer finds, each after its plain form.
const FORMS: &str = "make:made take:took take:taken give:gave give:given go:went go:gone come:came \
    become:became begin:began begin:begun get:got say:said see:saw see:seen know:knew know:known \
    find:found think:thought tell:told bring:brought buy:bought sell:sold send:sent spend:spent \
    build:built keep:kept hold:held lead:led meet:met run:ran win:won lose:lost write:wrote \
    write:written choose:chose choose:chosen show:shown grow:grew grow:grown rise:rose rise:risen \
    fall:fell fall:fallen break:broke break:broken speak:spoke speak:spoken mean:meant feel:felt \
    seek:sought stand:stood can:could may:might less:fewer person:people child:children man:men \
    woman:women approximately:roughly include:incl use:utilize use:utilise";

/// Words in titles and file names that say what kind of note it is, not what it is about.
const GENERIC: &str = "note notes readme index doc docs document file folder copy draft untitled \
    new old latest earlier later before after recent current previous original misc general other \
    news update change changelog log journal diary daily weekly monthly today day week meeting \
    minutes call sync standup review recap summary overview introduction intro background detail \
    info information fact status report memo announcement notice bulletin newsletter digest blog \
    post article story mail email message inbox archive source feed page item entry follow up \
    followup correction erratum revision revised price pricing cost plan billing term policy \
    limit feature support roadmap schedule timeline decision todo task research reference faq \
    vendor supplier product service project work sale baseline important first second one two md txt \
    笔记 记录 纪要 会议 周会 例会 周报 日报 月报 日志 更新 变更 变动 调整 通知 公告 新闻 消息 动态 简报 \
    摘要 概述 概览 简介 介绍 背景 说明 详情 信息 状态 报告 备忘 价格 定价 费用 套餐 方案 计划 条款 \
    政策 限制 功能 决定 决策 待办 资料 文档 草稿 副本 其他 最新 更正 供应商 产品 服务 项目 调研 新 旧";

/// Words with which a sentence says that it replaces an earlier one.
const UPDATE: &str = "now update updated correction instead longer anymore changed raised lowered \
    increased reduced moved revised actually postponed delayed rescheduled 推迟 延期 \
    现在 现已 目前 改为 改由 更正 更新 调整 不再 上调 下调 \
    涨 降";

const PAST: &str = "was were had did yesterday today spent ran went took made got 昨天 今天 本周 上周 \
    本月 了";

/// Words that make a sentence a guess or a condition.
const HEDGE: &str = "if whether might may maybe perhaps could would suppose rumour rumor 如果 假如 要是 \
    可能 也许 是否 据传";

/// The role of a lower-case word, with the term that stands for it.
pub(super) fn look_up(word: &str) -> Option<&'static (Class, String)> {
    static WORDS: LazyLock<HashMap<&str, (Class, String)>> = LazyLock::new(|| {
        let mut words = HashMap::new();
        let lists = [
            (FILLER, Class::Filler),
            (CONJUNCTION, Class::Conjunction),
            (ENDING, Class::Ending),
            (STATUS, Class::Status),
            (QUANTITY, Class::Unit),
            (PLAIN, Class::Word),
        ];
        for (list, class) in lists {
            words.extend(list.split(' ').map(|word| (word, (class, stem(word)))));
        }
        words.extend(NEGATION.split(' ').map(|word| (word, (Class::Negation, "not".into()))));
        words.extend(numeral::words().map(|(word, n)| (word, (Class::Number, n.to_string()))));
        for month in MONTHS {
            words.extend([month, &month[..3]].map(|word| (word, (Class::Month, month.into()))));
        }
        let forms = FORMS.split(' ').filter_map(|pair| pair.split_once(':'));
        words.extend(forms.map(|(plain, form)| (form, (Class::Word, stem(plain)))));
        let aliases = [
            ("sept", Class::Month, "september"),
            ("cancelled", Class::Ending, "cancel"),
            ("percent", Class::Unit, "%"),
            ("dollar", Class::Unit, "$"),
            ("dollars", Class::Unit, "$"),
            ("usd", Class::Unit, "$"),
            ("美元", Class::Unit, "$"),
            ("euros", Class::Unit, "€"),
            ("eur", Class::Unit, "€"),
            // As often a pronoun or an article as a number.
            ("one", Class::Word, "1"),
            ("一", Class::Word, "1"),
        ];
        words.extend(aliases.map(|(word, class, term)| (word, (class, term.into()))));
        words
    });
    WORDS.get(word)
}

/// Whether a term says nothing about a note's subject.
pub fn is_generic(term: &str) -> bool {
    static TERMS: LazyLock<HashSet<String>> =
        LazyLock::new(|| GENERIC.split(' ').map(stem).collect());
    TERMS.contains(term)
}

/// `text` without the generic Chinese words, which no spaces set apart.
pub(super) fn without_generic_chinese(text: &str) -> String {
    let chinese = GENERIC.split(' ').filter(|word| !text.is_ascii() && !word.is_ascii());
    chinese.fold(text.to_owned(), |text, word| text.replace(word, " "))
}

pub(super) fn leads_to_a_state(word: &str) -> bool {
    LINKING.split(' ').any(|it| it == word)
}

pub fn marks_update(text: &str) -> bool {
    mentions(text, UPDATE)
}

/// Whether a sentence reports an event, which a later event does not overturn.
pub fn tells_of_the_past(text: &str) -> bool {
    static PAST_TENSE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[a-z]{3}ed (the|an?|at|in|for|to|on|with|[^a-zA-Z]+)(?-u:\b)")
            .expect("the pattern is valid")
    });
    mentions(&text.replace("为了", ""), PAST)
        || (PAST_TENSE.is_match(text) && !mentions(text, "is are be has have will"))
}

/// Whether a sentence asks, guesses or supposes, and so claims nothing that could overturn a fact.
pub fn is_tentative(text: &str) -> bool {
    text.ends_with(['?', '？']) || mentions(&text.replace("May", ""), HEDGE)
}

fn mentions(text: &str, list: &str) -> bool {
    let text = text.to_lowercase();
    let words: HashSet<&str> = text.split(|c: char| !c.is_ascii_alphabetic()).collect();
    list.split(' ')
        .any(|word| if word.is_ascii() { words.contains(word) } else { text.contains(word) })
}
