# The participants' jobs. All are invented, as are their employers.
#
# kinds: the work that they ask for. trades: of the firms that they deal with.
# units: parts of their organisation. goods: what it buys. services: what it charges for.

charity-treasurer:
  description: Keeps the books of a food-bank charity with five depots.
  language: en
  split: test
  kinds: [reconciliation, recharge, order, reminder, delivery]
  trades: [Grocers, Haulage, Foods, Farms]
  words:
    team: Finance Office
    place: Harvest Table
    unit: [Canal Street, Eastfield, Old Mill, Riverside, Westgate]
    goods: [crate liners, tinned tomatoes, long-life milk, cool bags, shelf labels, work gloves]
    service: [collection, sorting, cold storage, training, packing]

trade-accountant:
  description: Is the accountant of a tea trading company, and works in Chinese.
  language: zh
  split: test
  kinds: [reconciliation, invoice, commission, reminder, delivery]
  trades: [商贸, 茶业, 食品, 百货]
  words:
    team: 财务部
    place: 叶语茶业
    unit: [华东区, 华南区, 华北区, 西南区, 电商部]
    goods: [龙井礼盒, 普洱茶饼, 白茶散装, 茉莉花茶, 铁罐, 手提袋]
    service: [品鉴培训, 拼配打样, 驻店指导, 仓储代管, 礼盒设计]

clinic-manager:
  description: Runs the front office of a group of physiotherapy clinics.
  language: en
  split: dev
  kinds: [invoice, order, survey, reminder, usage]
  trades: [Health, Medical, Insurance, Care]
  words:
    team: Practice Office
    place: Stride Clinics
    unit: [Abbey Road, Highfield, Marina, Parkside, Station Square]
    goods: [couch roll, resistance bands, ultrasound gel, strapping tape, hand sanitiser, ice packs]
    service: [assessment, rehabilitation, workplace visit, hydrotherapy, report writing]

school-administrator:
  description: Runs the general office of a vocational school, and works in Chinese.
  language: zh
  split: dev
  kinds: [order, survey, recharge, usage, delivery]
  trades: [文仪, 教具, 办公, 科教]
  words:
    team: 校办
    place: 南浦职校
    unit: [机电系, 商贸系, 护理系, 烹饪系, 信息系]
    goods: [复印纸, 白板笔, 硒鼓, 档案盒, 实训手套, 证书封皮]
    service: [技能鉴定, 场地租用, 员工培训, 课程开发, 监考]

data-analyst:
  description: Answers questions about sales for an online seller of garden tools.
  language: en
  split: test
  kinds: [commission, survey, reconciliation, usage, invoice]
  trades: [Nurseries, Landscapes, Gardens, Estates]
  words:
    team: Insight Team
    place: Trowel and Twine
    unit: [Checkout, Catalogue, Returns, Wholesale, Marketing]
    goods: [pruning shears, seed trays, hose reels, kneeling pads, plant ties, hand forks]
    service: [forecasting, dashboards, data cleaning, range review, workshops]

release-engineer:
  description: Ships and looks after a scheduling app at a small software firm.
  language: en
  split: test
  kinds: [outage, usage, invoice, survey, recharge]
  trades: [Dental, Studios, Tutors, Salons]
  words:
    team: Platform Team
    place: Slotwise
    unit: [Build, Compute, Network, Staging, Storage]
    goods: [security keys, patch cables, test phones, drives, rack shelves, adapters]
    service: [migration, integration, load testing, on-call cover, custom reports]

lab-coordinator:
  description: Coordinates a university laboratory that studies seed germination.
  language: en
  split: test
  kinds: [order, delivery, recharge, usage, invoice]
  trades: [Scientific, Labware, Instruments, Reagents]
  words:
    team: Seed Lab
    place: Plant Sciences
    unit: [Cold Room, Glasshouse, Growth Room, Microscopy, Prep Room]
    goods: [petri dishes, filter paper, pipette tips, agar sachets, nitrile gloves, sample tubes]
    service: [viability testing, imaging, seed cleaning, drying, analysis]

support-lead:
  description: Leads customer support for a maker of point-of-sale software.
  language: en
  split: dev
  kinds: [outage, survey, commission, invoice, reminder]
  trades: [Bakery, Books, Cycles, Coffee]
  words:
    team: Support Desk
    place: Tillpoint
    unit: [Receipts, Inventory, Payments, Loyalty, Back Office]
    goods: [card readers, till rolls, scanners, cash drawers, tablet stands, label printers]
    service: [installation, staff training, menu setup, data import, repairs]

studio-manager:
  description: Runs the business side of a small architecture studio.
  language: en
  split: test
  kinds: [invoice, recharge, reminder, reconciliation, order]
  trades: [Homes, Developments, Properties, Builders]
  words:
    team: Studio Office
    place: Lintel Architects
    unit: [Conservation, Housing, Interiors, Model Shop, Schools]
    goods: [plotter paper, foam board, ink cartridges, sample boxes, drawing tubes, basswood sheets]
    service: [design, drafting, site visit, planning advice, model making]

facilities-officer:
  description: Looks after the buildings and equipment of a further-education college.
  language: en
  split: test
  kinds: [usage, outage, order, delivery, recharge]
  trades: [Supplies, Maintenance, Services, Trading]
  words:
    team: Estates Office
    place: Moorside College
    unit: [Arts Block, Library, Main Hall, Sports Centre, Workshops]
    goods: [LED tubes, air filters, paper towels, floor cleaner, door closers, bin liners]
    service: [hall hire, portering, cleaning, security cover, grounds work]

ml-researcher:
  description: Trains and evaluates speech models in a small research group.
  language: en
  split: test
  kinds: [usage, survey, outage, recharge, reconciliation]
  trades: [Compute, Audio, Labs, Data]
  words:
    team: Speech Group
    place: Larynx Research
    unit: [Ablations, Baselines, Decoding, Pretraining, Sweeps]
    goods: [headsets, microphones, memory cards, pop filters, foam panels, cables]
    service: [transcription, fine-tuning, evaluation, recording, consulting]

backend-developer:
  description: Develops the services of a parcel-locker company, and works in Chinese.
  language: zh
  split: test
  kinds: [outage, usage, reconciliation, invoice, survey]
  trades: [物业, 速运, 驿站, 置业]
  words:
    team: 后端组
    place: 邻格科技
    unit: [取件服务, 计费服务, 通知服务, 地图服务, 运维台]
    goods: [电控锁, 扫码头, 触摸屏, 物联网卡, 电源板, 摄像头]
    service: [接口对接, 数据迁移, 现场调试, 定制报表, 夜间值守]

warehouse-supervisor:
  description: Supervises the stores of a bakery chain, and works in Chinese.
  language: zh
  split: test
  kinds: [order, delivery, reconciliation, recharge, usage]
  trades: [粮油, 包装, 乳业, 供应链]
  words:
    team: 仓储部
    place: 麦穗烘焙
    unit: [滨江店, 城北店, 大学城店, 老街店, 高铁站店]
    goods: [吐司袋, 蛋糕盒, 烘焙油纸, 裱花袋, 酵母, 淡奶油]
    service: [冷链配送, 分拣, 贴标, 代存, 装卸]

product-operator:
  description: Runs growth and customer operations for a language-learning app, and works in Chinese.
  language: zh
  split: dev
  kinds: [commission, survey, outage, invoice, reminder]
  trades: [教育, 外语, 培训, 书院]
  words:
    team: 运营组
    place: 朗朗外语
    unit: [英语线, 日语线, 韩语线, 法语线, 少儿线]
    goods: [单词卡, 点读笔, 练习册, 月卡, 耳机, 绘本]
    service: [直播课, 口语陪练, 水平测试, 教师培训, 课件定制]
