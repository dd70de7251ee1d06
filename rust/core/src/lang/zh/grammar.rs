//! Function words, and other words that are known by their part in a sentence.

/// A clause that opens with one of these stands for an earlier subject.
pub const REFERRING_SUBJECTS: &[&str] = &["该", "該", "其", "它", "他", "她", "公司", "本公司", "集团", "集團"];
/// One that opens with one of these goes on from the sentence before.
pub const DEMONSTRATIVES: &[&str] = &["其中", "这", "這", "此", "上述", "前者", "后者", "後者"];
/// These only begin like them.
pub const NOT_REFERRING: &[&str] = &["其他", "其它", "其实", "其實", "其次", "此外", "他人"];

/// A question with one of these asks for a date, or for a number.
pub const ASKS_DATE: &[&str] = &["何时", "何時", "哪一年", "哪年", "什么时候", "什麼時候", "几年", "幾年", "何年"];
pub const ASKS_NUMBER: &[&str] = &["多少", "几", "幾", "多大", "多长", "多長", "多久", "多高"];
/// These make a question, and are not searched by.
pub const QUESTION_WORDS: &[&str] = &[
    "什么时候",
    "什麼時候",
    "为什么",
    "為什麼",
    "什么",
    "什麼",
    "甚麼",
    "哪一个",
    "哪一個",
    "哪一",
    "哪里",
    "哪裡",
    "哪些",
    "哪",
    "多少",
    "如何",
    "为何",
    "為何",
    "何",
    "谁",
    "誰",
    "请问",
    "請問",
    "吗",
    "嗎",
];

/// A sentence with one of these states a result or a decision, which is a fact even without a figure.
pub const FINDINGS: &[&str] = &[
    "研究发现",
    "研究發現",
    "结果表明",
    "结果显示",
    "結果顯示",
    "无显著",
    "没有显著",
    "无统计学",
    "未发现",
    "没有发现",
    "审议通过",
    "裁定",
    "否决了",
    "批准了",
];

/// These add nothing: a restatement may add or drop them.
pub const FILLERS: &str = "的 了 为 為 是 达 達 达到 達到 共 共计 总计 總計 实现 實現 已 也";

/// Too common to search by, though they can change what is said.
pub const FUNCTION_WORDS: &str = "\
    和 与 與 及 以及 或 在 于 於 对 對 而 并 並 且 等 这 這 那 其 该 該 之 以 被 把 将 將 就 都 还 還 从 從 由 着 \
    地 得 此外 因此 例如 同时 同時 另外 首先 其次 最后 但 但是 然而 可以 可能 根据 根據 据 據 所以 因为 因為 由于 \
    由於 包括 其中 一个 一個 一些 一种 他 她 它 们 們";

/// Words that deny.
pub const NEGATIONS: &str = "不 未 没 沒 没有 沒有 无 無 并非 並非 否认 否認 无法 無法 未能 绝非";

/// Denied, these deny what follows them.
pub const REPORTING_VERBS: &[&str] =
    &["表明", "证明", "證明", "证实", "證實", "显示", "顯示", "说明", "說明", "发现", "發現", "认为", "認為", "意味着"];

/// Ordinary words that only begin like a word of another list.
pub const LOOK_ALIKES: &str = "\
    不断 不斷 不愧 不得了 不由 不禁 不仅 不僅 不但 不过 不過 不同 不少 不错 不久 不管 不论 不論 不得不 不只 不止 \
    不锈钢 不动产 不良 不等 未来 未來 未成年 无论 無論 无数 無數 无人机 無人機 无人驾驶 无线 無線 无锡 无疑 無疑 \
    无比 无限 进出口 進出口 对不起 差不多 淹没 沉没";

/// The pronouns that stand for a person.
pub const PERSONAL_PRONOUNS: &str = "他 她";

/// A phrase that ends in one of these sets the scene for the clause after it.
pub const ADJUNCT_ENDINGS: [char; 7] = ['后', '下', '中', '外', '上', '时', '内'];

/// A sentence that opens with one of these makes those after it hypothetical. `words.txt` lists them too.
pub const SUPPOSITIONS: [&str; 3] = ["假设", "设想", "试想"];

/// Words that make the amount after them a part of the one before.
pub const OF_WHICH: &[&str] = &["其中", "其中有", "其中约", "其中，"];

/// A name that no source is likely to have.
pub const DECOY_NAME: &str = "洛岑";

/// The pattern of how a later clause opens when it is about the statement before it.
pub const AFTERTHOUGHT: &str =
    "[，,；;](?:但是?|不过|然而|尽管|虽然)?(?:这|此|该|上述)[^，,]{0,2}(?:说法|消息|数字|数据|报道|事|点)";
