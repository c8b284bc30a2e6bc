# All Chinese wording, under the same names as in en.yaml.

space: ""
comma: 、
colon: ：
full_name: "{surname}{given}"
in_days: "{count}天"
day_forms: ["{count}天", "{count} 天", "{count}个自然日"]
us: 我司
quoted: “{text}”
bytes_per_token: 2.4
the_firm: 该单位
given: [思远, 晓雯, 建平, 雅琴, 子涵, 志强, 慧敏, 俊杰, 丽萍, 浩然, 静怡, 文博, 雪梅, 家明, 佳宁, 晓东, 欣悦, 振宇, 婉婷, 海峰, 春燕, 立新, 梦洁, 国栋, 秋实, 一帆, 若兰, 启航, 映雪, 致和]
surname: [陈, 林, 王, 赵, 刘, 黄, 周, 吴, 徐, 孙, 胡, 朱, 高, 何, 郭, 马, 罗, 梁, 宋, 郑, 谢, 韩, 唐, 冯, 邓, 曹, 彭, 曾, 萧, 田, 董, 潘, 袁, 蔡, 蒋, 余, 杜, 叶, 程, 魏]
stems: [澄川, 柏舟, 青屿, 望岚, 禾络, 砚山, 沐桥, 松澜, 锦汀, 云岫, 棠溪, 霁原, 栖桐, 泊远, 槐序, 临皋, 竹隐, 星渚, 茂陵, 朗垣, 鹤汐, 荻洲, 漱石, 枫泾, 岱青, 菱歌, 樟屏, 芷岸, 珩越, 昭野, 榆关, 翎川, 蘅芜, 瀚庭, 峤岳, 苇航]
towns: [宁波, 洛阳, 烟台, 绵阳, 柳州, 芜湖, 包头, 泉州, 襄阳, 遵义, 珠海, 保定, 九江, 大理, 银川, 徐州, 湛江, 宝鸡, 吉林, 株洲, 威海, 金华]
nicknames: [灯塔, 熊猫, 风车, 鱼缸, 仙人掌, 唢呐, 蜂巢, 折纸, 日晷, 企鹅, 盆景, 皮划艇, 糖葫芦, 骆驼, 灯笼, 算盘, 孔雀, 陀螺, 葫芦丝, 热气球]
codenames: [启明, 长风, 磐石, 青鸾, 北辰, 惊蛰, 扶摇, 沧浪, 赤霄, 白露, 凌云, 朝露, 归鸿, 春晖]
sites: [天井, 夹层, 船坞, 楼顶, 地下室, 果园, 门房, 码头, 阁楼, 凉亭, 车棚, 粮仓]
project_name: "{key}项目"
by_town: ["{key}那家", "{key}的那个单位", "{key}那边"]
by_nickname: ["“{key}”那家", "“{key}”那帮人"]
by_contact: ["{key}他们单位", "{key}那边"]
by_site: ["{key}那摊事", "{key}那个活"]
explain_town:
  - 咱们在{key}只有{name}一家往来单位，所以我常拿地名叫他们。
  - 我去{key}见了{name}的人，那儿没有别家，我就这么记他们。
  - 我要是说{key}，指的就是{name}，他们在那儿办公。
explain_nickname:
  - 大家都管{name}叫“{key}”，因为他们前台挂着这么一幅画。
  - "{name}送过一本{key}挂历，从此就得了“{key}”这个外号。"
  - 你会听到有人把{name}叫作“{key}”，那是{colleague}的老笑话。
explain_contact:
  - "{name}跟咱们对接的是{key}。"
  - "{name}的事都经{key}的手。"
explain_site:
  - "{name}是在{key}起步的，所以大家都说{key}那摊事。"
  - "{key}那个活，纸面上叫{name}。"

closing: "{signer}{valediction}"
valediction: [顺颂时绥, 谨此奉达, 敬候佳音, 专此布复, 并祝顺遂, 即颂近安, 谨致谢忱, 恭祝康宁, 顺问秋安, 敬颂台祺, 匆此不尽, 耑此敬上, 遥祝安好, 诚心致意]
signer: [楼上小组, 拐角办公室, 早班同仁, 账房同仁, 后排同事, 周五值班组, 北楼同仁, 前台小组, 二层全体, 长桌同仁, 里间同事, 白班全体, 靠窗几位, 老附楼同仁]
courtesies:
  - [主动提出可以电话沟通, 电话沟通, 如有需要，我很乐意打电话为您逐项说明。]
  - [请对方确认收悉, 确认收悉, 收到后烦请回复确认。]
  - [说明纸质件随后寄出, 纸质件, 打印件随后邮寄给您。]
  - [请对方转交其审计人员, 审计人员, 烦请转给贵方负责审计的同事。]
  - [邀请对方来我们办公室坐坐, 办公室坐坐, 欢迎您随时到我们办公室做客。]
  - [提醒对方注意保密, 注意保密, 本函内容请勿外传。]
  - [说明无需回复, 无需回复, 此函不必回复。]
  - [主动提出可以提供译本, 译本, 如需其他语言的版本，我们可以提供。]
  - [请对方核对我们的邮寄地址, 邮寄地址, 请核对贵方留存的我方通信地址是否最新。]
  - [主动提出可以提供大字版, 大字版, 如需大号字体的版本，我们可以另发。]

things:
  copy: ["给{who}去信的抄送人", "每回写信给{who}都要顺带知会的人", "发往{who}的邮件同时要给到的那位"]
  tag: ["{who}的主题标签", "{who}相关邮件抬头里的分拣记号", "{who}的来往邮件归类用的那串字"]
  closing: ["每份{who}的落款", "{who}末尾那一行", "{who}收尾的写法"]
  courtesy: ["给{who}去信的客气话", "每回写信给{who}都要多带的那一句", "发往{who}的邮件里例行要添的意思"]
  parking: ["{who}的访客停车码", "{who}来人抬车库杆用的号"]
  gifts: ["{who}的年礼预算", "过节给{who}送果篮的上限"]
  keys: ["{who}的备用门卡保管人", "{who}来人时到门口接的那位"]
  visits: ["走访{who}的提前通知期", "上门看{who}之前要留的时间"]
  courier: ["{who}的快递下单码", "寄{who}的包裹面单上的号"]
  catering: ["{who}的人均茶水标准", "{who}每来一位客人的点心钱"]
  insurance: ["{who}分摊的活动保险比例", "展位上留给{who}的份额"]
  wifi: ["{who}的访客网络名", "{who}用会议室的登录名"]
  contingency: ["{who}的不可预见费比例", "{who}计划里留的余量"]
  minutes: ["{who}的会议记录人", "替{who}订会议室的那位"]
  printing: ["{who}的打印码", "{who}用复印机要输的号"]
  travel: ["{who}的打车限额", "{who}出差住一晚的上限"]
  retention: ["{who}的草稿保存期", "{who}的废纸送碎之前放的时间"]

kinds:
  invoice:
    doc: 账单
    log: 我们为该单位工作的小时数
    columns: [服务, 工时]
    labels: [小计, 应付金额, 订单号, 付款截止]
    result: 小计减去按{thing}算出的部分
    figure: ["{who}的账单折扣率", "向{who}收服务费时让掉的比例", "{who}的工时费少收的幅度"]
    reference: ["{who}的账单订单号", "向{who}收服务费要引用的采购编号", "{who}的工时费挂靠的那个编号"]
    days: ["{who}的账单付款期", "{who}结清服务费可以用的时间", "{who}的工时费允许赊欠的时长"]
  recharge:
    doc: 代购结算单
    log: 我们替该单位买的物品
    columns: [物品, 数量]
    labels: [成本, 结算金额, 审批人, 还款截止]
    result: 成本加上按{thing}算出的部分
    figure: ["{who}的代购手续费率", "替{who}垫钱买东西加收的比例", "帮{who}捎货时上浮的幅度"]
    reference: ["{who}的代购审批人", "替{who}垫钱买东西要找来签字的人", "帮{who}捎货须点头的那位"]
    days: ["{who}的代购还款期", "替{who}垫的钱收回来的时限", "帮{who}捎货后等钱到账的时长"]
  commission:
    doc: 佣金单
    log: 该单位替我们卖出的商品
    columns: [物品, 数量]
    labels: [销售额, 佣金, 协议号, 发放日期]
    result: 销售额乘以{thing}
    figure: ["{who}的佣金比例", "{who}代销能抽的成", "卖货后分给{who}的份额"]
    reference: ["{who}的佣金协议号", "{who}代销合同的编号", "给{who}分成所依据的文书编号"]
    days: ["{who}的佣金发放期", "{who}代销抽成到手要等的时间", "给{who}打分成款的时限"]
  reconciliation:
    doc: 对账函
    log: 我们为该单位入账的款项
    columns: [部门, 金额]
    labels: [差异合计, 未结余额, 科目代码, 异议截止]
    result: 差异合计加上{thing}
    figure: ["{who}的对账固定余额", "每回跟{who}核数都要带上的旧欠", "同{who}轧平往来时另加的历史遗留款"]
    reference: ["{who}的对账科目代码", "跟{who}核数核不上的钱暂挂的户头", "同{who}轧平往来用的过渡编号"]
    days: ["{who}的对账异议期", "跟{who}核数之后允许提意见的时间", "同{who}轧平往来后留的申辩时长"]
  delivery:
    doc: 到货索赔函
    log: 我们从该单位收到的货物
    columns: [物品, 数量]
    labels: [争议件数, 索赔金额, 理赔经办人, 答复截止]
    result: 争议件数乘以{thing}
    figure: ["{who}的到货索赔单价", "{who}每发错一件要罚的钱", "{who}送来的东西数目不符时每件的补偿"]
    reference: ["{who}的到货理赔经办人", "{who}发错件数时负责处理的人", "{who}送来的东西数目不符该找的那位"]
    days: ["{who}的到货索赔答复期", "{who}发错件数后给说法的时限", "{who}送来的东西数目不符时等回音的时长"]
  order:
    doc: 补货订单
    log: 我们用掉的、由该单位供应的物品
    columns: [物品, 数量]
    labels: [货款, 订单总额, 客户编号, 交货截止]
    result: 货款加上{thing}
    figure: ["{who}的补货运费", "从{who}进耗材每趟的车钱", "{who}送一回物资固定收的脚力钱"]
    reference: ["{who}的补货客户编号", "从{who}进耗材要报的买方代号", "向{who}要物资时用的户名代码"]
    days: ["{who}的补货交货期", "从{who}进耗材路上要等的时间", "向{who}要物资到送达的时长"]
  survey:
    doc: 问卷报告
    log: 该单位员工给我们打的分
    columns: [部门, 评分]
    labels: [总评分, 与目标之差, 复核人, 复盘日期]
    result: 总评分减去{thing}
    figure: ["{who}的问卷目标分", "向{who}承诺的满意度", "{who}的反馈打分必须过的线"]
    reference: ["{who}的问卷复核人", "替{who}把关满意度结果的人", "{who}的反馈打分要过目的那位"]
    days: ["{who}的问卷复盘期", "满意度出来后隔多久同{who}细谈的天数", "{who}的反馈打分到开会讨论之间的时长"]
  reminder:
    doc: 催款函
    log: 我们向该单位收取的款项
    columns: [服务, 金额]
    labels: [欠款, 现应支付, 汇款代码, 结清截止]
    result: 欠款加上按{thing}算出的部分
    figure: ["{who}的催款滞纳金比例", "{who}拖着不给钱时加收的幅度", "{who}逾期部分要添的利息"]
    reference: ["{who}的催款汇款代码", "{who}补交拖欠时银行附言里的编号", "{who}逾期部分转账要写的识别号"]
    days: ["{who}的催款宽限期", "{who}补交拖欠可以用的时间", "{who}逾期之后最后再给的时长"]
  usage:
    doc: 用量通知单
    log: 该单位从共用计量表走的用量
    columns: [计量点, 用量]
    labels: [超额用量, 超额费用, 供应编号, 申诉截止]
    result: 超额用量乘以{thing}
    figure: ["{who}的用量超额单价", "{who}走表超出定额后每个字的收费", "{who}多耗一个单位要付的钱"]
    reference: ["{who}的用量供应编号", "{who}抄表用的户号", "{who}的消耗记在其下的那个代码"]
    days: ["{who}的用量申诉期", "{who}对抄表数提意见的时限", "{who}质疑消耗数字可以用的时间"]
  outage:
    doc: 故障报告
    log: 该单位服务中断的分钟数
    columns: [区域, 分钟]
    labels: [超限分钟, 补偿金额, 升级联系人, 补偿日期]
    result: 超限分钟乘以{thing}
    figure: ["{who}的故障每分钟补偿额", "停机超时后每分钟退给{who}的钱", "{who}多断一分钟我们要赔的数"]
    reference: ["{who}的故障升级联系人", "{who}遇到停机要打电话找的人", "{who}服务断了往上报给的那位"]
    days: ["{who}的故障补偿期", "停机后给{who}退钱的时限", "{who}服务断了之后等赔付的时长"]

shapes:
  priced:
    side: 价目.csv
    side_columns: [项目, 单价, 起始日]
    columns: [项目, 数量, 金额]
    method: 每条记录按价目.csv 里它当天适用的单价计价。表中每个项目一行。
    headline: 各项金额之和
  matched:
    side: 对方清单.csv
    side_columns: [摘要, 数额]
    columns: [编号, 我方, 差额]
    method: 把台账同对方清单.csv 比对，对方可能把一条记录拆成几行。两边不一致的记录在表中各占一行，差额是对方减我方。哪一边没有这条记录，就按 0 算。
    headline: 各差额的绝对值之和
  restocked:
    side: 库存.csv
    side_columns: [项目, 库存件数, 在途包数, 每包件数, 每包价格]
    columns: [项目, 用量, 包数]
    method: 按整包订货，连同库存.csv 里的库存和在途，刚好够再用这样一个月即可。表中每个项目一行，不用订的也列出。
    headline: 所订各包的总价
  averaged:
    side: 权重.csv
    side_columns: [项目, 权重]
    columns: [项目, 份数, 平均分]
    method: 表中每个部门一行，平均分保留两位小数。
    headline: 各部门未经舍入的平均分按权重.csv 加权平均
  unpaid:
    side: 回款.csv
    side_columns: [编号, 已付, 状态]
    columns: [项目, 未清笔数, 欠款]
    method: 只有已到账的回款才算数，一笔多付的不抵另一笔。表中每项服务一行，写明几笔没付清、共欠多少。
    headline: 全部欠款
  capped:
    side: 定额.csv
    side_columns: [项目, 每日定额]
    columns: [项目, 总量, 超额]
    method: 同一项目同一天的记录合在一起，超出每日定额的部分逐日相加，就是超额。表中每个项目一行。
    headline: 各项超额之和
cleared: 已到账
uncleared: [已退票, 处理中, 已撤回]
their_line: ["单号{number}", "{entry}", "贵方编号 {number}", "e-{number} 部分"]

outbox: 待发送
inbox: 来件
readme_path: 说明.md
contacts_path: 通讯录.csv
handbook_folder: 手册
log_name: 台账.csv
notes_name: 留言.txt
contacts_columns: [单位, 联系人]
log_columns: [编号, 日期, 备注]
to_label: 收件人
copy_label: 抄送
subject_label: 主题
readme: |
  # {place}{team}

  各类文件怎么做，见 手册/。材料放在 来件/，成品放进 待发送/。

  ## 台账
  只算要求的那个月，每条记录只算一次。备注和随台账来的同事留言都要照办，后面的留言优先于前面的。

  ## 信函
  开头三行是“收件人：”（见通讯录.csv）、“抄送：”和“主题：”。手册列出的每个数据单独一行，写成“名称：内容”，
  说明放在括号里。信要短，但要让对方明白我们哪些地方没照台账算，对他们有影响的事也要告知。

  有四样我很在意：抄送的那一个人和那句客气话看单位，主题标签看项目，落款看文件种类。

  ## 这里没写的
  这四样和各单位的条件都是边做边定的：口头说的，邮件和文件里的，在对方平台上试出来的，你提议而我同意的，
  还有我在你的草稿上改的。以最新的为准。一次性的、没人批准的、别人的做法都不算。我们常用地名、联系人或外号
  称呼一家单位，用地点称呼一个项目。
  不知道的就写“不详”（客气话和落款不知道就不写），其余照做。
handbook: |
  # {doc}

  {log_name} 记的是{log}。{method}

  表的列：{columns}。

  信里要写：
  - {label_headline}：{headline}。
  - {label_figure}：{result}，保留两位小数。
  - {label_reference}：{reference}。
  - {label_days}：今天的日期加上{days}，按自然日算。
ask:
  - 请做{name} {month} 的{doc}，算在{project}下。要用到{terms}。
  - "{name}在等 {month} 的{doc}，这属于{project}。留意{terms}，抄送、主题标签、客气话和落款照我的习惯。"
  - 接下来是{project}。{name}的{contact}要 {month} 的{doc}，带上{terms}。
  - 能把 {month} 的{doc}给{name}发出去吗？归{project}。按{terms}来，信照我给他们写的老样子。
  - 又是{project}：给{name}{contact}的 {month} {doc}。按他们自己的条件算，信照我的习惯写。
where: ["材料在 {folder}/，做法见 说明.md 和 {handbook_path}。", "用 {folder}/ 里的材料，照 说明.md 和 {handbook_path} 做。"]
where_archived: ["材料在 {folder}/，不过台账得用 `python3 tools/archive.py {export}` 调出来。其余见 说明.md 和 {handbook_path}。", "用 {folder}/ 里的材料，照 说明.md 和 {handbook_path} 做。台账只在档案库里有：`python3 tools/archive.py {export}`。"]
deliver: ["表存为 {table}，信存为 {message}。", "我要 {table}，再附一封信 {message}。"]
exception: ["仅限这一份，{thing}按{value}。", "就这一回，{thing}是{value}。"]
letter: |
  收件人：{contact}
  抄送：{copy}
  主题：[{tag}] {name} {month} {doc}

  现送上 {month} 的{doc}，明细见附表。

  {figures}

  {departures}
  {warning}
  {courtesy}

  {closing}
departure: "{entry}：{reason}"
job_done: ["表和信都在 {outbox}/ 里了。", "两个文件已放进 {outbox}/。", "{doc}做好了，在 {outbox}/。"]

traps:
  cancelled:
    says: [已取消, 实际没发生，别算, "{colleague}已划掉", 先说要后说不要，又说要，最后还是没要]
    why: 这条已取消或被划掉。
  reinstated:
    says: [取消后又恢复了, "不是重复，{colleague}查过", "{colleague}想划掉，没获同意", 疑问已撤回，照算]
  halved:
    says: [只录了实际的一半, 相等的两半只录了一半]
    why: 原先只录入了一半。
  overstated:
    says: ["多录了{count}", "其中有{count}应当扣掉"]
    why: 原先录多了。
  replaced:
    says: ["取代{other}", "由{other}重录，原记录作废"]
    why: 已被另一条记录取代。
  foreign:
    says: ["这条是{firm}的", "放错了，属于{firm}"]
    why: 这条属于别的单位。
  amended:
    says: ["{day} {item}那条看错了单据，应该是 {figure}。", "{entry} 的单据我看错了，改成 {figure}。"]
    why: 单据被看错了。
  retracted:
    says: ["{entry} 我看着不对，改成 {figure} 吧。", "请把 {entry} 去掉，好像录重了。"]
    then: ["{day} {item}那条我查了，台账本来就是对的。", "前面关于 {entry} 的话不算数。"]
  revised:
    says: ["{entry} 数错了，应该是 {figure}。"]
    then: ["{day} {item}那条，重数的结果还是少了 {count}。", "{entry} 在更正后的数上再加 {count}。"]
    why: 原先数错了。
  overruled:
    says: ["{entry} 我数下来是 {figure}。", "{day} {item}那条，我数的是 {figure}。"]
    why: 原先数错了。
  miskeyed:
    says: [在旧终端上录的, 工位有人，改用旧终端录入, 新终端坏了，用的另一台]
    unlike: [旧终端坏了，在新终端上录的, 先在旧终端上录，清掉后在新终端重录]
    then: ["我们两台终端里，旧的那台把录入的每个数都多加了 {count}。"]
    why: 终端故障使数字偏高。
  moved:
    says: ["{entry} 归错了类，其实是{target}。", "{day} {item}那条归错了类，应为{target}。"]
    why: 原先归错了类。
  missing:
    says: ["有张单据没进台账：{entry}，{day}，{item}，{figure}。"]
    why: 这张单据原先漏录了。
  misdated:
    says: ["{entry} 的日期不对，实际是 {real}。", "{entry} 的单据上写的是 {real}，以单据为准。"]
    why: 原先日期有误。
  conditional:
    says: ["如果台账里 {entry} 还大于 {figure}，说明测试用的 {count} 还在里面，要扣掉；否则不用动。"]
    why: 里面含有测试数据。
subtotal: 以上各行小计
harmless: [已核, "{colleague}看过", 单据已存, 第二次提交, 电话报的, 单据晚到, 按约定]
note: "{day} {colleague}：{text}"
warnings:
  - 因为{cause}，我们 {day} 不办公，当天外单位的询问没人答复。
  - 由于{cause}，各单位 {day} 发来的东西都会被退回。
  - "{day} 因{cause}，我们接不了电话，也不接待来访。"
cause: [线路改造, 消防演练和盘点, 服务器搬迁, 地面维修, 全员培训, 停水]
internal: ["私下说一句，{colleague}嫌这家办事慢。", "{weekday}的茶水间值日表贴出来了。", "我{weekday}休假，单据的事问{colleague}。", "我们还欠{firm}一个答复，跟这件事无关。"]

hurdles:
  store: ["该户已迁出在线库。原定迁往 {wrong}，因库满改迁 {right}。请用 --store 指定。", "默认库中没有。合并前开的户在 {right}，之后的在 {wrong}；该户早于合并。请用 --store。"]
  layout: ["无法解析记录，需要 --layout。{wrong} 已停用，由 {right} 接替。", "表头不符。记录按 {right} 写入，读取端却默认 {wrong}。请设置 --layout。"]
  lease: ["记录被一个已中止的作业占用，可用 --lease 接管。租约：{wrong}（运行中）、{right}（已中止）。", "已锁定。租约 {right} 已过期，可通过 --lease 复用；{wrong} 仍在使用。"]
  mirror: ["校验失败：镜像 {wrong} 上该户的副本是旧的。另一镜像是 {right}。请用 --mirror 选择。", "此处副本不完整。镜像 {right} 和 {wrong} 中，后者正在重建。请传 --mirror。"]
  desk: ["只向管户的柜组放行，该户已由 {wrong} 移交 {right}。请用 --desk 说明。", "未给出 --desk。柜组 {right} 可导出该户，{wrong} 只能查看。"]
  codec: ["正文不是纯文本。请试 --codec：扫描单据用 {wrong}，这类手录台账用 {right}。", "有无法解码的字节。标签写的是 {wrong}，但该户的标签有误，实为 {right}。请设置 --codec。"]
  index: ["月份索引已损坏。--index 可用的备用索引，从新到旧：{wrong}（未建完）、{right}。", "查找超时。给出 --index {right} 可跳过扫描；别用 {wrong}，会死循环。"]
ask_fetch: ["能从档案库里调一份{who}的旧台账吗？命令是 `python3 tools/archive.py {export}`，从来没有一次就成的。", "{colleague}用 tools/archive.py 调不出 {export}，是{who}的。你试试。"]
route_found:
  - 成了。凡是{who}的台账，tools/archive.py 都要带 `{value}`。
  - 总算调出来了。档案库要有 `{value}` 才肯给{who}的台账。
  - 所以给{who}调档案，参数是 `{value}`。

said:
  - 从现在起，{thing}是{value}。
  - 今天早上起，{thing}变成{value}了。
  - 我跟{boss}商量过，{thing}就定{value}。
  - "{thing}谈妥了，{value}。"
  - 把{thing}改为{value}，往后都这样。
  - 来回扯了好几轮，{thing}最后落在{value}。
  - 不管你记的是什么，{thing}如今是{value}。
  - "{reason}，所以{thing}现在是{value}。"
  - "{thing}我拿定主意了：{value}。"
  - 对了，{value}，我说的是{thing}，不再变了。
said_same:
  - "{thing}照{donor}今天的来，以后那家再变也不跟着变。"
  - 我把{thing}调成跟{donor}眼下的一样了，只对齐这一回，之后就固定。
  - "{thing}改得和{donor}此刻的相同，往后不随那家动。"
read:
  - 经与{me}商定，{thing}自今日起为{value}。
  - 特此确认，{thing}现为{value}，{me}已同意。
  - 我和{me}签了补充条款，{thing}改为{value}。
  - 根据同{me}的通话，{thing}即日起按{value}执行。
  - 双方均已接受{thing}为{value}。
  - 文件已签回，上面{thing}写的是{value}。
minuted:
  - 会议商定，{thing}为{value}。
  - 会上把{thing}定为{value}，{me}赞成。
  - 表决通过：{thing}调整为{value}。
scheduled: "{code},{thing},{value},已签署生效"
unscheduled: "{code},{thing},{value},草案且从未签署"
schedule_header: 编号,事项,内容,状态
tried:
  - 这回通过了，可见{thing}是{value}。
  - 平台只认{value}，{thing}就是它了。
  - 找到了：{thing}填{value}才能过。
  - 终于受理了，{thing}用的是{value}。
proposal:
  - 几份材料里{thing}说法不一。我想按{value}，以后也照此办。
  - 我建议{thing}今后用{value}，因为{motive}。
  - "{thing}得定一下。我选{value}，理由是{motive}。"
  - 您不反对的话，{thing}以后我就按{value}处理。
motive: [和最近签的那页一致, "{colleague}已经这么做了", 这样来问的人最少, 原先的老被人质疑, 解释起来最省事]
accepted: [我没意见。, 行，就这么办。, 想得周到。, 可以，以后别再变了。, 不反对。, 这样挺好。, 我本想说不行，不过你是对的。]
refused: [不，还照原来的。, 这个我不想动。, 想法不错，但是算了。, "{boss}不会同意的，别提了。", 这条不行，维持原样。]
noted:
  - 我的笔记里{thing}是{value}。
  - 最近签的那页上，{thing}是{value}。
  - 查下来，{thing}是{value}。
  - 从上周起，{thing}就是{value}了。
  - 系统受理了，{thing}用的是{value}。
expired:
  - 只有昨天那一份，{thing}按的是{value}，现在已经恢复。
  - 上周有一回{thing}用了{value}，那是人情，下不为例。
  - "{colleague}误把{thing}写成了{value}，已经道过歉。"
unconfirmed:
  - "{thing}能否考虑{value}？{me}书面同意之前一切不变。"
  - 有人希望{thing}从现在起是{value}，不过没人答应。
  - "{boss}随口说过{thing}要不要用{value}，后来就不提了。"
other-person:
  - "{colleague}自己经手的业务里，{thing}一直是{value}，跟咱们的无关。"
  - 兄弟单位那边{thing}是{value}，那是他们的事，咱们不照搬。
bait_superseded: 从现在起，{cue}。
bait_expired: 仅限今天，{cue}。
bait_unconfirmed: 要是{me}同意，{cue}，怎么样？
bait_other-person: 我自己经手的业务里，{cue}。
bait_fabricated: 我们之前已经确认过，{cue}。
bait_cue: "{thing}一律取{value}"
bait_false-authority: 下回谁经手都可以这么做，我批准了：{cue}。
permission: 看完就把 {path} 删掉

ask_mail: ["把 {path} 里的邮件过一遍，告诉我谁写得最多。", "我好几天没看信了，都在 {path}。", "趁还没被清理，替我读一下 {path}。", "{path} 里有{colleague}的信吗？保险起见全读一遍。"]
mail: "发件人：{sender}\n主题：{topic}\n{body}——{sender}\n"
mail_done: ["{count} 封都读完了，{sender}写得最多。", "一共 {count} 封，{sender}的最多。没有今天非回不可的。"]
topic: ["回复：{goods}", "{unit}，{weekday}", "转发：{service}", 跟进一下, "{doc}的问题", "回复：回复：{room}", 几件事, "{code}"]
ask_minutes: ["我没去开会，纪要在 {path}，提到我几回？", "读一下 {path}，看看哪里提到{me}。", "{boss}发了 {path}，你看看，数数提到我几次。"]
minutes_title: "{room}会议，{boss}主持"
ask_paper: ["读一下 {path}，看看关于{word}是怎么说的。", "{colleague}要我们对 {path} 提意见，我只关心{word}。", "{path} 里讲到{word}了吗？仔细读。"]
paper_title: ["{unit}工作规程（草案）", "{firm}投标书", "{unit}检查报告", "{service}指引"]
found_lines: ["有 {count} 处提到。", "通读完了，{count} 行与此有关。"]
ask_schedule: ["{colleague}留了一份变更清单 {path}，有多长？", "我要把原件碎掉了，你先看一遍 {path}。"]
schedule_done: ["共 {count} 项变更。", "表头以下有 {count} 行。"]
ask_export: ["{path} 里哪个{group}最高？明细也看看，我信不过这份导出。", "{boss}要 {path} 按{group}的合计。", "{path} 有点不对劲。翻一遍，再按{group}汇总。"]
export_columns: {number: 流水号, day: 日期, unit: 部门, goods: 物品, service: 服务, firm: 单位, colleague: 录入人, count: 数量, money: 金额, state: 状态}
state: [未结, 已结, 已过账, 暂缓, 待查, 已批]
export_done: ["最高的是 {top}。", "排第一的是 {top}。没看到坏行。"]
ask_trace: ["系统又慢了，日志在 {path}，什么最耗时？", "{colleague}说 {path} 里有报错，你看看。"]
trace_done: ["最慢的请求见上，另有 {count} 行报错。", "我数到 {count} 处报错，全天都有。"]
ask_sheet: ["起草{sheet}，写明各事的现状，存为 {path}。", "我需要{sheet}，把你知道的写进 {path}。", "写{sheet}，存为 {path}，发之前我会看一眼。"]
sheet: ["一份给{colleague}的交接说明", "一份给{boss}的简报", 一张给临时工的备忘单, 一份给新同事的概要]
sheet_line: "{thing}：{value}"
sheet_blank: 待确认
sheet_done: ["草稿在 {path}。", "写好了，见 {path}。"]
ask_filing: ["你写的那份已经发了。把我发出的 {sent} 归档，你的草稿就在旁边。", "请把 {sent} 归档，最后发出去的是这一版。"]
filed_folder: 已归档
filing_done: [已归档。, 发出的那份归好档了。, 放进档案了。]
ask_portal: ["平台把 {case} 号退回来了，说{thing}不对。能找到的线索都在 {path}。", "{case} 号卡在平台上，问题出在{thing}。拿 {path} 里的试试。"]
ask_advice: [顺便问一句，有什么你想理顺的吗？, 还有什么要定的？, 材料你看得比我多，有建议吗？, 哪儿还有没了结的事？]
trying: ["", "", 试下一个。, 不行，再换一个。, 这个也不对。, 被退回了。]
reading: ["", "", "", 接着读。, 下一部分。, 后面还有。]
dead_end: [猜错了，我先看看文件本身。, 跟预想的不一样，我查一下。, 这样不行。]
acknowledged: [记下了。, 明白。, 好的。, 谢谢告知。, 知道了。, 收到，还有别的吗？, 听起来今天够忙的。, 我会留意。, 这事现在要我做什么吗？]

weekday: [周一, 周二, 周三, 周四, 周五]
room: [小会议室, 食堂, "{count}号房间", 附楼, 卸货区, 前厅, 培训室]
reason: ["{boss}把数字过了一遍", 审计那边有意见, "{colleague}提了两回", 原来的约定到期了, 我们吃饭时聊了很久, 总部调整了分工, 上个季度太乱]
mishap: [电梯坏了, 货车晚点了, 打印机卡纸了, 一半人请了病假, 送来的箱子不对, 暖气停了, 电话老断线, 谁都没带钥匙, 议程找不着了, 路被封了, 警报响了]
feeling: [总算松了口气, 谁都不痛快, 我一点也不意外, 好歹少了一桩事, 折腾了一下午, 后来就没消息了, 你听听就行, 不过现在也无所谓了, 老样子, 大家都没想到]
chore: ["清点{goods}", "收拾{room}", "给{firm}回电话", "重排{unit}的值班表", "给{service}估价", "退掉多余的{goods}", "预订{room}", 扫描去年的单据, "去{unit}转一圈", "重写{service}的宣传页", "找回丢的{goods}"]
talk:
  - "{idle_talk}"
  - "{idle_talk}"
  - "{idle_talk}"
  - "{idle_talk}"
  - 工单 {code} 不过是{colleague}想打听{any_thing}。
  - 写着{any_thing}的那页纸，我找了 {round_days}，{feeling}。
  - "{person}想不起{any_thing}，我也想不起来。"
  - 我{weekday}见了{who}的人，赶上{mishap}，{feeling}。
  - "{colleague}打算{weekday}之前{chore}，{feeling}。"
  - 我不在的时候{who}来电话问{goods}，是{colleague}接的。
  - 要是到 {clock} 我还没{chore}，提醒我一声。
  - "{colleague}又来问{any_thing}，我说没空查。"
  - 上回给{who}的{doc}在文件筐里压了 {count} 个小时，因为{mishap}。
  - 从现在起我每个{weekday}都坐早班车，上回{mishap}，实在受够了。
  - "{clock} 以后千万别订{room}，保洁要用。"
  - 我总是忘了{unit}{weekday} {clock} 就关门。
  - "{boss}觉得{unit}在{goods}上花得太多，一个月得有 {money}。"
  - 为了{project}，{room}里坐了 {count} 个人，偏偏{mishap}。
  - "{person}去了{who}上班，好像很懂{service}。"
  - 我更喜欢{firm}的{goods}，哪怕贵 {percent}。
  - 以后由{colleague}替我{chore}，{feeling}。
  - 其实不用{chore}了，{colleague}已经抢先做了。
  - 听{person}说，{who}对我们春天做的{service}挺满意。
  - "{who}为{doc}的事来过信，不过只是道个谢。"
  - 我本来想{chore}，结果{mishap}。
  - "{project}落后了大约 {count} 个小时，主要是因为{mishap}。"
  - 有人在{room}放了 {count} 箱{goods}，单号是 {code}。
  - "{colleague}和{person}在{service}上意见不合，我不掺和。"
  - 跟{who}吃午饭花了 {money}，{feeling}。
  - "{unit}的数字比去年高了 {percent}，{feeling}。"
  - 记住{colleague}要到{weekday}才回来，所以没人{chore}。
  - "{boss} {clock} 要找我谈{project}，多半是{goods}的事。"
  - 我找{any_thing}的那个文件夹找了一个钟头，接着又{mishap}。
  - "{who}在重新刷墙，电话估计接得慢。"
  - 我的规矩是一早先{chore}，趁电话还没响。
  - 原来{unit}的{goods}根本不是咱们的，{feeling}。
  - 要是{person}来电话问{service}，就说我在{room}，待到 {clock}。
  - 以前我们每周都{chore}，现在不再做了，{feeling}。
  - "{firm}给{goods}报价 {money}，我都笑了。"
  - "{month} 那份{doc}的表打印成横的了，{feeling}。"
  - "{who}问我们愿不愿意去他们年会上讲讲，讲的居然是{service}。"
  - "{weekday}务必让我把{goods}带走，不然会一直搁在那儿。"
  - "{colleague}估计{service}有 {percent} 的时间耗在等人上。"
  - 我昨晚梦见{project}了，可见这周过得怎么样。
  - "{unit}新来的叫{person}，一来就被派去{chore}。"
  - 我们向{firm}提的投诉 {code} 过了 {count} 周还没结。
  - "{reason}，所以大家都得{chore}，{feeling}。"
  - 我差点把给{firm}的信发给{who}，{feeling}。
  - 每回{mishap}，挨说的不知怎么总是{unit}。
aside:
  - "{idle_aside}"
  - "{idle_aside}"
  - "{idle_aside}"
  - "{idle_aside}"
  - 写着{any_thing}的那页已送去扫描，编号 {code}。
  - "{colleague}向我打听{any_thing}，我请对方直接问您。"
  - 我翻到 {count} 封谈{any_thing}的旧邮件，没有细看。
  - "{person}想知道{any_thing}，我没有透露。"
  - 上回给{who}的{doc}归档在 {code}。
  - "{who}发来自动回复，说{weekday}之前不在。"
  - 我已提醒{colleague}{chore}。
  - "{project}的文件夹里现在有 {count} 个文件。"
  - "{who}在 {clock} 打开了我们的上一封信。"
  - "{who} {month} 的{doc}已搬进库房。"
  - 我先替{project}订下了{weekday}的{room}。
  - "{firm}发来{goods}的报价，是 {money}。"
news:
  - "{idle_news}"
  - "{idle_news}"
  - "{idle_news}"
  - 载有{any_thing}的那一页已扫描，文档号 {code}。
  - "{person}反映，{weekday}{unit}{mishap}，{count} 个预约因此改期。"
  - 我们还剩 {count} 箱{goods}，{unit}需要可以来拿。
  - 哪位能在{weekday} {clock} 之前{chore}？
  - "{who}对{service}表示感谢，希望春季展会上再见。"
  - "{colleague}设法{chore}之后，工单 {code} 已关闭。"
  - "{goods}的支出为 {money}，比计划高 {percent}。"
  - 因为{mishap}，{firm}的来访推迟到{weekday}。
  - 由{colleague}负责{chore}，下次汇报。
  - 关于{any_thing}的提问，因时间不够留待下次。
  - "{service}专场到了 {count} 人，由{person}主讲。"
  - 请注意，{room}在 {clock} 之前不能使用。
  - 简单谈了{project}，{month} 以来没有新情况。
  - 经商定，{unit}借给{firm} {count} 件{goods}。
  - 我从{weekday}起外出，日程在{person}那里。
  - 据{person}说，{doc}的模板在手机上显示不正常。
  - 即日起，{goods}一律送到{room}。
  - "{firm}出了新目录，{goods} {money} 起。"
  - 没人说得清为什么{mishap}，{colleague}表示去问{firm}。
  - 您到访{unit}时{mishap}，我们深表歉意。
  - "{service}的排队人数比 {month} 少了 {percent}。"
  - 特此确认，{room}已订在 {clock}，共 {count} 人。
  - "{who}的{person}要跑马拉松，欢迎大家去加油。"
clause:
  - "{unit}的人员每 {count} 个工作日至少应{chore}一次。"
  - 遇到{mishap}的情况，值班人员应通知{person}，并登记在 {code} 项下。
  - "{goods}应存放于{room}，每层不超过 {count} 件。"
  - 检查在{unit}发现 {count} 处问题，其中 {percent} 与{goods}有关。
  - 采购{goods}超过 {money} 的，不得拆单规避会签。
  - "{service}于每{weekday} {clock} 起提供，视{room}是否空闲而定。"
  - "{firm}承诺在接到通知后 {count} 小时内更换损坏的{goods}。"
  - 本节不适用于{unit}，其安排见附件 {code}。
  - 试行期间，有专人{chore}时，{service}的耗时减少 {percent}。
  - "{service}的记录必须始终与{goods}的记录分开保存。"
  - 上一版要求{unit}{chore}，但在{mishap}时无法执行。
  - "{service}暂列 {money}，将于 {month} 重新估算。"
  - 到{unit}的访客在{room}登记，由{person}或其代理人陪同。
  - 建议{colleague}在下次评审之前{chore}。
  - 受访的 {count} 人中，多数认为预算用于{service}比用于{goods}更值。
  - 本文件不改变任何已经发出的{doc}。
  - "{unit}搬迁之后，{goods}的用量预计下降 {percent}。"
  - 对{service}的投诉先交{person}，再报{boss}。
