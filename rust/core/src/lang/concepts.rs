//! Words that have an opposite or a rival, with both languages side by side.

/// Concepts of one family exclude each other: what rose did not fall, and revenue is not profit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Direction,
    Bound,
    Extreme,
    Verdict,
    Contest,
    Quality,
    Trade,
    Basis,
    Measure,
    Place,
}

/// Each row is one concept, and the words that mean it.
pub const CONCEPTS: &[(Family, &str)] = &[
    (
        Family::Direction,
        "rise rises rose risen rising grow grows grew grown growing growth increase increases increased increasing up \
        gain gains gained climb climbs climbed jump jumps jumped surge surges surged soar soars soared higher raise raises raised \
        expanded boost boosts boosted skyrocketed rocketed spiked leapt \
        暴涨 暴增 飙升 猛增 增长 增長 增加 上升 上涨 上漲 提高 提升 增至 升至 涨至 增幅 涨幅 漲幅 攀升 大增 大涨 上调 上調 扩大 擴大 回升 走高 激增 同增",
    ),
    (
        Family::Direction,
        "fall falls fell fallen falling decline declines declined declining drop drops dropped dropping decrease \
        decreases decreased decreasing down shrink shrinks shrank shrunk lower lowers lowered reduce reduces reduced reducing reduction \
        cut cuts slump slumped plunge plunged slid slipped dipped tumbled sank contracted plummet plummets plummeted \
        暴跌 骤降 大减 銳減 下降 减少 減少 下跌 下滑 降低 降至 跌至 减至 降幅 跌幅 回落 大跌 下调 下調 缩小 縮小 萎缩 萎縮 缩减 走低 锐减 负增长 負增長 同减",
    ),
    (Family::Bound, "above exceed exceeds exceeded exceeding 超过 超過 高于 高於 大于 大於 多于 超出"),
    (Family::Bound, "below fewer less 低于 低於 小于 小於 少于 不到 不足"),
    (Family::Extreme, "highest largest biggest maximum 最高 最大 最多 新高"),
    (Family::Extreme, "lowest smallest minimum 最低 最小 最少 新低"),
    (Family::Verdict, "approve approves approved accepted supported 批准 获批 同意 赞成"),
    (Family::Verdict, "reject rejects rejected opposed blocked vetoed banned 否决 否決 驳回 拒绝 拒絕 反对 反對"),
    (Family::Contest, "win wins won 获胜 赢得 贏得 战胜"),
    (Family::Contest, "lose loses lost 落败 输给 败给"),
    (Family::Quality, "improve improves improved 改善 好转"),
    (Family::Quality, "worsen worsens worsened deteriorated 恶化"),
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
