//! The number and date patterns. Each function gives the end of a match that starts at a known place.

use std::sync::LazyLock;

use crate::text::lexicon::{Lexicon, each};
use crate::text::{Span, byte_at, char_at, char_before, is_decimal, is_space, literal, skip, skip_back};

/// bps, kWh, mmHg, mmol, mg/L and mg/dL are missing on purpose: DeepSearch tries a prefix of each first.
static UNITS: LazyLock<Lexicon<()>> = LazyLock::new(|| {
    let units = "美元 人民币 元 欧元 日元 英镑 港元 港币 韩元 新台币 澳元 加元 卢比 卢布 比索 泰铢 新加坡元 瑞士法郎 \
        USD RMB CNY JPY EUR GBP yuan yen rupee 万亿 千万 百万 十万 兆 亿 万 % ％ ‰ 个百分点 pp bp 个基点 \
        年 月 日 季度 周 天 小时 分钟 秒 时 个 件 人 次 台 家 只 条 座 栋 架 辆 艘 起 宗 例 份 批 轮 届 场 间 户 名 \
        公里 千米 米 厘米 毫米 微米 纳米 英里 英尺 英寸 km cm mm \u{3bc}m nm 吨 千克 公斤 克 毫克 磅 盎司 kg mg lb \
        升 毫升 立方米 立方厘米 加仑 桶 mL ml L TB GB MB KB PB Mbps Gbps Hz MHz GHz 核 线程 FLOPS TFLOPS PFLOPS QPS ms \
        W kW MW GW 度 V kV A mA \u{3a9} 瓦 千瓦 mol IU ℃ mIU/mL \u{3bc}g ng 篇 卷 期 页 章 节 组";
    Lexicon::new(each(units, ()))
});

#[inline(always)]
pub fn digits(text: &str, at: usize) -> Option<usize> {
    Some(skip(text, at, is_decimal)).filter(|&end| end > at)
}

/// The end of exactly `count` digits.
#[inline(always)]
pub fn take_digits(text: &str, at: usize, count: usize) -> Option<usize> {
    (0..count).try_fold(at, |at, _| match byte_at(text, at) {
        b'0'..=b'9' => Some(at + 1),
        // No other ASCII character is a digit, nor any of the CJK blocks.
        ..0x80 | 0xe2..=0xe9 => None,
        _ => Some(char_at(text, at)).filter(|&c| is_decimal(c)).map(|c| at + c.len_utf8()),
    })
}

#[inline(always)]
fn fraction(text: &str, at: usize) -> Option<usize> {
    digits(text, literal(text, at, ".")?)
}

#[inline(always)]
pub fn spaces(text: &str, at: usize) -> usize {
    skip(text, at, is_space)
}

/// A number with a unit, for any start in the run of digits that ends at `run_end`.
pub fn with_unit(text: &str, run_end: usize) -> Option<usize> {
    UNITS.longest(text, spaces(text, fraction(text, run_end).unwrap_or(run_end))).map(|(end, ())| end)
}

/// A number after a currency sign or ±, which ends at `at`.
pub fn after_sign(text: &str, at: usize) -> Option<usize> {
    digits(text, spaces(text, at)).map(|end| fraction(text, end).unwrap_or(end))
}

pub fn confidence_interval(text: &str, at: usize) -> Option<usize> {
    let at = spaces(text, literal(text, at, "95")?);
    literal(text, spaces(text, literal(text, at, "%").unwrap_or(at)), "CI")
}

/// p<0.05, n=10, r=-.5, R²=0.7 or α=0.05, found from its operator at `at`.
pub fn statistic(text: &str, at: usize) -> Option<Span> {
    let name_end = skip_back(text, at, is_space);
    let name = char_before(text, name_end);
    let mut start = name_end.checked_sub(name.len_utf8())?;
    let mut value = spaces(text, at + 1);
    match (name, byte_at(text, at)) {
        ('p' | 'P', _) | ('α', b'=') => {}
        ('n' | 'N', b'=') => return Some(start..digits(text, value)?),
        ('r' | 'R', b'=') => value = literal(text, value, "-").unwrap_or(value),
        ('²' | '2', b'=') => start = text[..start].trim_end_matches(is_space).strip_suffix('R')?.len(),
        _ => return None,
    }
    Some(start..fraction(text, literal(text, value, "0").unwrap_or(value))?)
}

/// A number on its own. One that touches a letter gives back its last digit or group rather than fail.
pub fn bare(text: &str, start: usize, run_end: usize) -> Option<usize> {
    if char_before(text, start).is_ascii_alphanumeric() {
        return None;
    }
    let clear = |end: usize| !byte_at(text, end).is_ascii_alphabetic();
    let one_less = |end: usize| end - char_before(text, end).len_utf8();
    let (mut end, mut shorter) = (run_end, one_less(run_end));
    if byte_at(text, end) == b',' && take_digits(text, start, 4).is_none() {
        while let Some(group_end) = literal(text, end, ",").and_then(|at| take_digits(text, at, 3)) {
            (shorter, end) = (end, group_end);
        }
    }
    match fraction(text, end) {
        Some(whole) if clear(whole) => Some(whole),
        Some(whole) if one_less(whole) > end + 1 => Some(one_less(whole)),
        _ if clear(end) => Some(end),
        _ => Some(shorter).filter(|&shorter| shorter > start),
    }
}

pub fn date(text: &str, start: usize) -> Option<usize> {
    let short = |at| take_digits(text, at, 2).or_else(|| take_digits(text, at, 1));
    let year = take_digits(text, start, 4)?;
    if let Some(year) = literal(text, spaces(text, year), "年") {
        let part = |at, unit| literal(text, spaces(text, short(spaces(text, at))?), unit);
        return Some(part(year, "月").map_or(year, |month| part(month, "日").unwrap_or(month)));
    }
    let part = |at| matches!(byte_at(text, at), b'-' | b'/').then(|| short(at + 1))?;
    part(part(year)?)
}
