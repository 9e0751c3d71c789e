practice-drills = 錯題練習
practice-drills-about = 檢討練習中做錯的局面會回到這裡，也可以用任何 fumen 自己出題。
fumen-drill = 做成練習

plan = 計畫
plan-step = 第 { $number } / { $count } 步
plan-result = 結果
plan-in = { $count ->
        [1] { $what }
       *[other] { $count } 步{ $what }
    }
plan-spin = { $rows ->
        [1] { $spin }消一
        [2] { $spin }消二
        [3] { $spin }消三
       *[other] { $spin }消 { $rows } 行
    }
plan-garbage = 挖開下一個垃圾洞
plan-searching = 正在尋找全消…
plan-gave-up = 全消：變化太多，未能試完
plan-tally = 攻擊 { $attack } · 高度 { $height } · 空洞 { $holes }
cost-attack = 少 { $count } 行攻擊
cost-holes = 多 { $count } 個空洞
cost-height = 高出 { $count } 行

review-habits = 反覆出現的失誤
habit-count = { $count } 次 · 練習 { $drills } 個局面
habit-perfect = 錯過全消
habit-buries = 蓋住垃圾洞
habit-covers = 留下空洞
habit-spin = 錯過旋轉消除
habit-blocks-well = 堵住深井
habit-clear = 錯過消行
habit-burns = 過早消行
habit-bumps = 堆得不平

drill-buries = 放好這一塊，別蓋住垃圾洞。
drill-covers = 放好這一塊，盡量不留空洞。
drill-spin = 完成旋轉消除，或為它鋪路。
drill-blocks-well = 放好這一塊，保持深井暢通。
drill-clear = 找出能消行的一步。
drill-burns = 繼續堆疊，先不要消行。
drill-bumps = 放好這一塊，讓表面保持平整。
drill-reach = 目標：{ $goal }
drill-build = 用 { $count } 個方塊擺出輪廓。
drill-build-again = 憑記憶用 { $count } 個方塊擺出來。
drill-of-fumen = 來自 fumen
drill-failed = 這次沒成功
drill-failed-by = 這次沒成功：{ $habit }
drill-number = 第 { $number } / { $count } 題
drill-next = 下一題
drill-remove = 移除
drill-due = 現在可以複習
drill-in-minutes = { $count } 分鐘後再練
drill-in-hours = { $count } 小時後再練
drill-in-days = { $count } 天後再練
drill-learned = 已掌握
drill-making = 正在出題…
drill-not-made = 未能出題：那裡沒有安全的落點，或方塊組太大，無法儲存。
drill-unreadable = 這道題已損壞，或來自更新的版本。
drills-none = 還沒有練習題。檢討會根據你反覆出現的失誤出題，做錯的會留在這裡。也可以貼上 fumen。
