//! The words that carry no content, that deny, or that have an opposite.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::lexicon::{Lexicon, each, word_map};

/// Concepts of one family exclude each other: what rose did not fall, and revenue is not profit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Direction,
    Bound,
    Extreme,
    Verdict,
    Contest,
    Trade,
    Basis,
    Measure,
    Place,
}

/// A row of `CONCEPTS`, or past its end, one of `PLACES`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Concept(u8);

impl Concept {
    pub const DOWN: Self = Self(1);

    pub fn family(self) -> Family {
        CONCEPTS.get(usize::from(self.0)).map_or(Family::Place, |row| row.0)
    }

    pub fn key(self) -> u64 {
        crate::text::hash_of(1 + u64::from(self.0))
    }
}

const CONCEPTS: &[(Family, &str)] = &[
    (
        Family::Direction,
        "rise rises rose risen rising grow grows grew grown growing growth increase increases increased increasing up \
        gain gains gained climb climbs climbed jump jumps jumped surge surges surged soar soars soared higher raise raises raised \
        expanded improve improves improved boost boosts boosted \
        增长 增長 增加 上升 上涨 上漲 提高 提升 增至 升至 涨至 增幅 涨幅 漲幅 攀升 大增 大涨 上调 上調 扩大 擴大 回升 走高 激增 同增",
    ),
    (
        Family::Direction,
        "fall falls fell fallen falling decline declines declined declining drop drops dropped dropping decrease \
        decreases decreased decreasing down shrink shrinks shrank shrunk lower lowers lowered reduce reduces reduced reducing reduction \
        cut cuts slump slumped plunge plunged slid slipped dipped tumbled sank contracted worsened \
        下降 减少 減少 下跌 下滑 降低 降至 跌至 减至 降幅 跌幅 回落 大跌 下调 下調 缩小 縮小 萎缩 萎縮 缩减 走低 锐减 负增长 負增長 同减",
    ),
    (Family::Bound, "above exceed exceeds exceeded exceeding 超过 超過 高于 高於 大于 大於 多于 超出"),
    (Family::Bound, "below fewer less 低于 低於 小于 小於 少于 不到 不足"),
    (Family::Extreme, "highest largest biggest maximum 最高 最大 最多 新高"),
    (Family::Extreme, "lowest smallest minimum 最低 最小 最少 新低"),
    (Family::Verdict, "approve approves approved accepted supported 批准 获批 同意 赞成"),
    (Family::Verdict, "reject rejects rejected opposed blocked vetoed banned 否决 否決 驳回 拒绝 拒絕 反对 反對"),
    (Family::Contest, "win wins won 获胜 赢得 贏得 战胜"),
    (Family::Contest, "lose loses lost 落败 输给 败给"),
    (Family::Trade, "export exports exported 出口"),
    (Family::Trade, "import imports imported 进口 進口"),
    (Family::Basis, "同比"),
    (Family::Basis, "环比 環比"),
    (Family::Measure, "revenue revenues sales turnover 营收 營收 营业收入 營業收入 收入 销售额 銷售額 营业额 營業額"),
    (Family::Measure, "profit profits earnings 利润 利潤 净利 淨利 净利润 淨利潤 盈利"),
    (Family::Measure, "loss losses 亏损 虧損"),
    (Family::Measure, "cost costs expenses spending expenditure 成本 费用 費用 支出"),
    (Family::Measure, "debt debts liabilities 债务 債務 负债 負債"),
    (Family::Measure, "assets 资产 資產"),
    (Family::Measure, "output 产量 產量"),
    (Family::Measure, "销量 銷量 销售量"),
    (Family::Measure, "margin margins 毛利率 利润率 利潤率"),
];

/// Chinese has no capitals to show that a word is a name. Spellings of one place are joined by a slash.
const PLACES: &str = "北京 天津 上海 重庆/重慶 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东/廣東 海南 四川 \
    贵州 云南 陕西 甘肃 青海 台湾/台灣/臺灣 内蒙古 广西 西藏 宁夏 新疆 香港 澳门/澳門 广州 深圳 杭州 南京 武汉 成都 西安 苏州 \
    华北 华东 华南 华中 中国/中國/我国/我國 美国/美國 英国/英國 法国/法國 德国/德國 日本 韩国/韓國 俄罗斯/俄羅斯 印度 印尼/印度尼西亚 \
    巴西 加拿大 澳大利亚/澳洲 意大利/義大利 西班牙 越南 泰国 新加坡 墨西哥 欧洲/歐洲/欧盟/歐盟 亚洲/亞洲 非洲 北美 南美 东南亚";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    /// Adds nothing: a restatement may add or drop it.
    Filler,
    /// Too common to search by, though it can change what is said.
    Function,
    Negation,
    Concept(Concept),
    /// An ordinary word that only begins like one of the above.
    Plain,
}

const FILLERS: &str = "the a an of in at on is are was were be been has have had that also reached totaled totalled amounted s \
    的 了 为 為 是 达 達 达到 達到 共 共计 总计 總計 实现 實現 已 也";
const FUNCTIONS: &str = "and or but as by for from to with into onto than then so such it its this these those there their they them \
    he she his her him we our us you your i my me who whom whose which what when where while how why do does did done being having \
    can could may might will would shall should must if because about over more most other some any each both all very only just \
    however additionally furthermore moreover therefore thus including include includes like well often per via among between through \
    和 与 與 及 以及 或 在 于 於 对 對 而 并 並 且 等 这 這 那 其 该 該 之 以 被 把 将 將 就 都 还 還 从 從 由 着 地 得 此外 因此 例如 \
    同时 同時 另外 首先 其次 最后 但 但是 然而 可以 可能 根据 根據 据 據 所以 因为 因為 由于 由於 包括 其中 一个 一個 一些 一种 他 她 它 们 們";
const NEGATIONS: &str = "not no never none neither nor without cannot nobody nothing unable denied denies deny refused failed fails \
    不 未 没 沒 没有 沒有 无 無 并非 並非 否认 否認 无法 無法 未能 绝非";
const PLAIN: &str = "不断 不斷 不愧 不得了 不由 不禁 不仅 不僅 不但 不过 不過 不同 不少 不错 不久 不管 不论 不論 不得不 不只 不止 不锈钢 不动产 不良 不等 \
    未来 未來 未成年 无论 無論 无数 無數 无人机 無人機 无人驾驶 无线 無線 无锡 无疑 無疑 无比 无限 进出口 進出口 对不起 差不多 淹没 沉没";

fn entries() -> impl Iterator<Item = (&'static str, Meaning)> {
    let concepts = CONCEPTS.iter().zip(0..).flat_map(|((_, words), row)| each(words, Meaning::Concept(Concept(row))));
    let lists = [
        (FILLERS, Meaning::Filler),
        (FUNCTIONS, Meaning::Function),
        (NEGATIONS, Meaning::Negation),
        (PLAIN, Meaning::Plain),
    ];
    let places = PLACES
        .split_ascii_whitespace()
        .zip(CONCEPTS.len() as u8..)
        .flat_map(|(names, row)| names.split('/').map(move |name| (name, Meaning::Concept(Concept(row)))));
    concepts.chain(places).chain(lists.into_iter().flat_map(|(words, meaning)| each(words, meaning)))
}

pub static ENGLISH: LazyLock<FxHashMap<u64, Meaning>> =
    LazyLock::new(|| word_map(entries().filter(|(word, _)| word.is_ascii())));
pub static CHINESE: LazyLock<Lexicon<Meaning>> =
    LazyLock::new(|| Lexicon::new(entries().filter(|(word, _)| !word.is_ascii())));
