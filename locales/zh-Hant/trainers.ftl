practice-trainers = 專項訓練
practice-trainers-about = 練習開局定式、全消、旋入、挖掘、連擊和 NES 技巧，進度會保存。

train-skills = 技巧
train-found = 適合你的方塊的開局
train-openers = 常見開局定式
train-console = NES 速度
train-borrowed = 開局、全消、旋入和連擊需要暫存、按包出塊和踢牆，因此使用現代規則。
train-tetrominoes = 這些定式使用七種四格方塊。
train-finding = 正在尋找開局… { $percent }%
train-none-found = 沒有找到適合這些方塊的開局。
train-found-about = { $rate ->
        [0] { $pieces } 塊。實戰中少見，所以會先發這些方塊。
       *[other] { $pieces } 塊。100 次發塊中有 { $rate } 次能搭成。
    }
train-spin = { $spin }消 { $rows } 行
train-clear = 一次消 { $rows } 行

train-first-perfect = 第一次全消
train-first-perfect-about = 從空場地開始，每一步都顯示剩餘的成功率。
train-second-perfect = 第二次全消
train-second-perfect-about = 緊接著的下一次，從一包的中間開始。
train-spins = 旋入
train-spins-about = 把方塊旋入缺口。之後要先自己補好缺口。
train-dig = 挖掘
train-dig-about = 用越來越少的方塊清除六行垃圾行。
train-combo = 四列連擊
train-combo-about = 每一塊都消行，堅持得越久越好。
train-tucks = 側移塞入
train-tucks-about = 把下落中的方塊塞到懸空處下面，最快到 18 級。
train-tapping = 連點速度
train-tapping-about = 在 19 級越過越來越高的堆疊，到達牆邊。
train-level-19 = 18 級到 19 級
train-level-19-about = 從速度加快一半前的四行開始。
train-level-29 = 28 級到 29 級
train-level-29-about = 從速度加倍前的四行開始。

train-tki = TKI-3 開局
train-ajanba = Ajanba TSD
train-mko = MKO 堆疊
train-pelican = 鵜鶘
train-pco = 全消開局
train-grace = 六巧板
train-dt = DT 砲
train-bt = BT 砲
train-c-spin = C-Spin
train-albatross = 信天翁
train-hachispin = 二八砲
train-mr-t-spin = Mr. T-Spin 的 STD
train-gamushiro = Gamushiro 堆疊
train-mountain = 山岳堆疊二號
train-honey-cup = 蜂蜜砲
train-stray = 迷走砲

train-next = 下一輪
train-sides = 方向
train-both-sides = 正向或鏡像
train-plain = 只練正向
train-mirrored = 只練鏡像
train-how = 成功一次點亮一個圓點，失敗一次熄滅一個。用了幫助算作失敗。
train-level = 熟練度 { $level }/{ $most }
train-dealing = 正在準備…
train-none = 沒有為這些方塊找到可玩的一輪。請試試下一輪，或換一套方塊。

train-wins = 成功
train-best = 最佳
train-chance = 成功率
train-in-a-row = 連續消行
train-taps = 每秒連點

train-do-outline = 把每一塊放到同色的輪廓上，還不能放的先暫存。
train-do-memory = 憑記憶搭出來。
train-do-perfect = 在 { $count } 行內全消，不要超過標線。
train-do-spin = { $count ->
        [1] 用這一塊完成：{ $clear }。
       *[other] 用第 { $count } 塊完成：{ $clear }。
    }
train-do-dig = 在 { $count } 塊內清除垃圾行。電腦用了 { $bot } 塊。
train-do-combo = 至少連續 { $count } 塊都消行。
train-do-tuck = 把方塊送到輪廓上。你一操作它就開始下落。
train-do-tap = 連點把方塊送進井裡。每秒 { $count } 次就夠了。
train-do-lines = 消除 { $count } 行。你一操作就開始。

train-won = 成功！
train-misplaced = 位置不對。
train-no-spin = 沒有做出所需的消除。
train-dead-end = 順序不對，搭不成了。
train-no-perfect = 已經無法全消。
train-out-of-pieces = 方塊用完了。
train-combo-broke = 連擊中斷了。
train-topped-out = 堆到頂了。
